"""Pages on the screen, one beneath another, as wide as there is room for."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from gmscreen.report.paper.blocks import INKS
from gmscreen.report.paper.pages import Page
from gmscreen.ui import theme


class PageView(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.pages: list[Page] = []
        self.setAccessibleName("Preview of the pages")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(theme.px(40))

    def show_pages(self, pages: list[Page]) -> None:
        self.pages = pages
        self._fit()
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        bar = self.verticalScrollBar()
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            bar.setValue(0 if event.key() == Qt.Key.Key_Home else bar.maximum())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self.viewport())
        painter.fillRect(event.rect(), theme.colours().window)
        for index, page in enumerate(self.pages):
            sheet = self._sheet(index).translated(0, -self.verticalScrollBar().value())
            if sheet.intersects(QRectF(event.rect())):
                painter.save()
                painter.setPen(theme.colours().line)
                painter.setBrush(INKS["paper"])
                painter.drawRect(sheet)
                painter.translate(sheet.topLeft())
                scale = sheet.width() / page.paper.size.width()
                painter.scale(scale, scale)
                page.draw(painter)
                painter.restore()

    def _sheet(self, index: int) -> QRectF:
        paper, gap = self.pages[index].paper.size, theme.px(12)
        width = max(self.viewport().width() - 2 * gap, gap)
        height = width * paper.height() / paper.width()
        return QRectF(gap, gap + index * (height + gap), width, height)

    def _fit(self) -> None:
        bottom = self._sheet(len(self.pages) - 1).bottom() + theme.px(12) if self.pages else 0
        self.verticalScrollBar().setRange(0, max(0, round(bottom) - self.viewport().height()))
        self.verticalScrollBar().setPageStep(self.viewport().height())
