// The players' page. It draws the view that the app sends, and sends back taps.
// Every word goes in as a text node, so a name or a note can never be markup.
"use strict";

const PING_MS = 4000;
const LONGEST_SILENCE_MS = 10000;
const LONGEST_RETRY_MS = 5000;
const NOTE_MS = 4000;
const MOST_PIPS = 20;
const MOST_CHIPS = 3;
// The second half of a double tap must not land on a button that has only just appeared.
const SETTLING_MS = 400;

const page = document.getElementById("page");
let view = null;
let socket = null;
let lastHeard = 0;
let lastTap = -SETTLING_MS;
let failures = 0;
let retryTimer = 0;
let noteTimer = 0;
let isBusy = false;
let showsAllChoices = false;
let drawnParts = {};

// Staying in touch.

function connect() {
  clearTimeout(retryTimer);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  lastHeard = Date.now();
  socket = new WebSocket("ws://" + location.host + location.pathname + "socket");
  socket.onmessage = (event) => hear(JSON.parse(event.data));
  socket.onclose = loseTouch;
}

function loseTouch() {
  showTrouble("Out of touch with the GM's computer. Trying again…");
  retryTimer = setTimeout(connect, Math.min(250 * 2 ** failures++, LONGEST_RETRY_MS));
  // A socket doesn't say why it was refused, but a plain request does.
  fetch("page.css").then((response) => {
    if (response.status === 404) {
      clearTimeout(retryTimer);
      socket.onclose = null;
      socket.close();
      socket = null;
      page.textContent = "";
      showTrouble("This code has ended. Scan the new one.");
    }
  }, () => {});
}

function beat() {
  if (!socket || socket.readyState === WebSocket.CLOSED) return;
  if (Date.now() - lastHeard > LONGEST_SILENCE_MS) {
    showTrouble("Out of touch with the GM's computer. Trying again…");
    connect();
  } else if (socket.readyState === WebSocket.OPEN) {
    socket.send('{"do":"ping"}');
  }
}

// A locked screen ends the connection without a word, so waking always makes a new one.
function wake() {
  if (socket && !document.hidden) connect();
}

function showTrouble(words) {
  const trouble = document.getElementById("trouble");
  trouble.textContent = words;
  trouble.hidden = !words;
  document.body.classList.toggle("is-away", Boolean(words));
}

function showNote(words) {
  const note = document.getElementById("note");
  note.textContent = words;
  note.hidden = false;
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => { note.hidden = true; }, NOTE_MS);
}

function setBusy(busy) {
  isBusy = busy;
  document.body.classList.toggle("is-busy", busy);
}

function hear(message) {
  lastHeard = Date.now();
  failures = 0;
  showTrouble("");
  if (message.pong) return;
  setBusy(false);
  if (message.note) return showNote(message.note);
  if (!view || view.ticket !== message.ticket) showsAllChoices = false;
  const wasAsked = view && view.seat && view.seat.prompt;
  if (message.seat && message.seat.prompt && !wasAsked && canBuzz()) navigator.vibrate(80);
  view = message;
  draw();
}

function canBuzz() {
  return navigator.vibrate && navigator.userActivation && navigator.userActivation.hasBeenActive;
}

function send(message) {
  const isInTouch = socket && socket.readyState === WebSocket.OPEN;
  if (isBusy || !isInTouch || performance.now() - lastTap < SETTLING_MS) return;
  lastTap = performance.now();
  document.getElementById("note").hidden = true;
  setBusy(true);
  socket.send(JSON.stringify(message));
}

function tap(message) {
  send(Object.assign({ ticket: view.ticket }, message));
}

// Small parts.

// `kind` is a tag with its classes, as in "p.muted.small". Empty children are left out.
function el(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag || "div");
  element.className = classes.join(" ");
  for (const child of [].concat(...children)) {
    if (child) element.append(child);
  }
  return element;
}

function words(kind, text) {
  return text ? el(kind, text) : null;
}

function button(classes, onClick, ...children) {
  const element = el("button" + classes, ...children);
  element.type = "button";
  element.onclick = onClick;
  return element;
}

function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}

function numbers(pairs) {
  return dotted(...pairs.map((pair) => pair.join(" ")));
}

function dot(person) {
  return person.colour === null ? null : el("span.dot.colour-" + (person.colour % 10));
}

function ink(success) {
  return success === null ? "" : success ? ".success" : ".failure";
}

function chip(token) {
  return el("span.chip.chip-" + token.colour + (token.worth.length > 2 ? ".long" : ""), token.worth);
}

// A few chips are drawn each by itself, and more as one with their count.
function chipStack([token, count]) {
  const chips = Array.from({ length: count > MOST_CHIPS ? 1 : count }, () => chip(token));
  const stack = el("span.line.chips.small", chips, count > MOST_CHIPS && el("span", "×" + count));
  stack.setAttribute("role", "img");
  stack.setAttribute("aria-label", count + " " + token.name);
  return stack;
}

// The parts of a view.

function meter(luck) {
  if (!luck || !luck.full) return null;
  const held = Math.min(luck.value, luck.full);
  if (luck.full <= MOST_PIPS) {
    return el(".meter", Array.from({ length: luck.full }, (_, n) => el(n < held ? "i.held" : "i")));
  }
  const [full, empty] = [el("i.held"), el("i")];
  full.style.flexGrow = held;
  empty.style.flexGrow = luck.full - held;
  return el(".meter", full, empty);
}

function card(person, seat) {
  const name = [dot(person), el("b.name.grows", person.name)];
  if (!seat) return [el(".line", name, el("span.muted", "away"))];
  const luck = seat.luck;
  const tokens = seat.tokens.map(chipStack);
  const badges = [...seat.tallies.map(([words]) => words), ...seat.conditions].map((condition) => el("span.badge", condition));
  return [
    el(".line.head", name, luck && [
      el("span.muted.fixed", luck.label),
      el("b.luck.fixed" + (luck.is_low ? ".failure" : ""), luck.value + (luck.is_percent ? "%" : "")),
      luck.full && !luck.is_percent ? el("span.muted.fixed", "/" + luck.full) : null,
    ]),
    meter(luck),
    tokens.length || badges.length ? el(".line.wraps", tokens, badges) : null,
    words("p.muted.small", dotted(seat.health, numbers(seat.thresholds), numbers(seat.counters))),
  ];
}

function rollers(list) {
  const each = list.map((roller) => {
    const mark = roller.success === null ? "" : roller.success ? "✓" : "✗";
    return el("span.box" + ink(roller.success), roller.person.name + " " + mark + " ",
      words("span.muted", roller.says));
  });
  return each.length > 1 ? el(".line.wraps.rollers", each) : null;
}

function centre(shown, me) {
  if (!shown) return [];
  if (shown.is === "Drawn") return [el("p.muted", shown.table), el("p.passage", shown.result)];
  if (shown.is === "Recap") {
    const sections = shown.sections.map(([title, lines]) =>
      el(".passage", el("h3", title), lines.map((line) => el("p", line))));
    return [el("h2", "Last time"), el("p.muted", shown.heading), ...sections];
  }
  const who = me && shown.person.name === me.name ? "" : shown.person.name;
  if (shown.is === "Called") {
    return [
      el("p.muted", who),
      el("h2", shown.title),
      words("p.accent", [shown.dice, shown.needs].filter(Boolean).join(": ")),
      words("p.muted", numbers(shown.thresholds)),
      rollers(shown.rollers),
    ];
  }
  return [
    el("p.muted", dotted(who, shown.title)),
    words("p.die", shown.face),
    words("h2" + ink(shown.success), shown.outcome),
    words("p", shown.working),
    words("p.muted.small", shown.cost),
    shown.verdict && el("p", el("b" + ink(shown.verdict[1]), shown.verdict[0])),
    rollers(shown.rollers),
  ];
}

function handout(shown) {
  if (!shown) return [];
  const picture = shown.picture ? el("img") : null;
  if (picture) {
    picture.src = "picture?" + view.handout;
    picture.alt = shown.title || "A handout";
  }
  return [el(".box.stack", words("h2", shown.title), picture, words("p.passage", shown.text))];
}

function turnLine(fight, me, initiative) {
  if (!fight) return [];
  const whose = (fighter, own, other) =>
    fighter && (fighter.person.name === me.name ? own : other.replace("#", () => fighter.person.name));
  const now = fight.fighters.find((fighter) => fighter.has_turn);
  const next = fight.fighters.find((fighter) => fighter.is_next);
  const isMine = now && now.person.name === me.name;
  const round = fight.round ? "Round " + fight.round : "A fight begins";
  const place = fight.fighters.findIndex((fighter) => fighter.person.name === me.name) + 1;
  // Where the GM chooses each turn, the order means nothing.
  const isOrdered = next || initiative !== null;
  const hasPlace = place && isOrdered && !fight.fighters.some((fighter) => fighter.has_acted);
  const told = dotted(round, whose(now, "Your turn", "#'s turn"), whose(next, "you are next", "then #"),
    initiative === null || fight.round > 1 ? "" : "your initiative: " + initiative,
    hasPlace ? "your place: " + place + " of " + fight.fighters.length : "");
  return [el("p.box" + (isMine ? ".accent.has-turn" : ""), told)];
}

function turnOrder(fight) {
  if (!fight) return [];
  const fighters = fight.fighters.map((fighter) => el(
    "span.box" + (fighter.has_turn ? ".has-turn" : "") + (fighter.is_down ? ".muted" : ""),
    (fighter.has_turn ? "▶ " : "") + fighter.person.name + " ",
    words("span.muted.small", dotted(fighter.health, ...fighter.conditions))));
  return [el(".line.wraps.fighters", fight.round ? el("b", "Round " + fight.round) : null, fighters)];
}

function numberField(label, onNumber) {
  const field = el("input.grows");
  field.inputMode = "numeric";
  field.placeholder = label;
  field.setAttribute("aria-label", label);
  const form = el("form.line", field, el("button.fixed", "Send"));
  form.onsubmit = (event) => {
    event.preventDefault();
    const typed = field.value.trim().replace("−", "-");
    if (/^[-+]?\d{1,5}$/.test(typed)) onNumber(Number(typed));
    else showNote("Type a whole number.");
  };
  return form;
}

function totalField(naturals) {
  let natural = null;
  const switches = naturals.map((face) => button(".fixed.small", () => {
    natural = natural === face ? null : face;
    switches.forEach((each, n) => each.setAttribute("aria-pressed", naturals[n] === natural));
  }, "Nat " + face));
  const form = numberField("Or the total", (total) => tap({ do: "total", total, natural }));
  form.lastChild.before(...switches);
  return form;
}

function prompt(asked) {
  const called = asked.called;
  const keys = asked.keys.map((key) =>
    button(key.succeeds ? ".succeeds" : "", () => tap({ do: "face", face: key.value }), key.label));
  // The 00 of a d100 is 100.
  const giveFace = (face) => tap({ do: "face", face: face || 100 });
  return [
    el("p.muted", asked.can_withdraw ? "You chose" : "The GM calls for"),
    el("h2", called.title),
    called.dice === called.title && !called.needs ? null : el("p",
      called.dice + (called.needs ? ": " : ""),
      words("span.accent", called.needs),
      words("span.muted", asked.chance && " · " + asked.chance)),
    words("p.muted.small", numbers(called.thresholds)),
    keys.length && asked.die !== called.dice ? el("p", "Tap the face of the ", el("b", asked.die)) : null,
    keys.length ? el(keys.length < 7 ? ".pad.few" : ".pad", keys) : numberField("Your " + asked.die, giveFace),
    asked.takes_total ? totalField(asked.naturals) : null,
    button("", () => tap({ do: "roll" }), "Roll it for me"),
    asked.can_withdraw ? button(".quiet", () => tap({ do: "withdraw" }), "Never mind") : null,
  ];
}

function choices(seat) {
  const buttons = seat.choices.map((choice, number) => (choice.is_likely || showsAllChoices) && button(
    ".line" + (choice.gains ? ".gains" : ""),
    () => tap({ do: "choice", number }),
    choice.token && chip(choice.token),
    el("span.grows", choice.label, words("span.cost.muted.small", choice.cost)),
    words(choice.gains ? "b.success.small" : "span.muted", (choice.gains ? "✓ " : "") + choice.result)));
  const showAll = () => { showsAllChoices = true; draw(); };
  const options = seat.prompt ? "A larger die…" : "Options for your " + seat.open_roll + "…";
  const more = buttons.some(Boolean) ? "More…" : options;
  return [
    showsAllChoices && seat.open_roll ? el("p.muted.small", "Your " + seat.open_roll) : null,
    ...buttons,
    words("p.muted.small", seat.ask_gm),
    buttons.every(Boolean) ? null : button(".quiet", showAll, more),
  ];
}

// The three pages. Each is a list of parts: their classes, what they show, and how to draw it.

function lobby() {
  const seats = () => view.seats.map(([who, person, isTaken]) => {
    const sit = button(".line", () => send({ do: "sit", who }),
      dot(person), el("b.grows", person.name), isTaken && el("span.small", "taken"));
    sit.disabled = isTaken;
    return sit;
  });
  const question = view.seats.length ? "Who are you?" : "The GM has added no characters yet.";
  return {
    title: ["", [view.campaign, question], () => [el("h1", view.campaign), el("p.muted", question)]],
    seats: [".grows", view.seats, seats],
    watch: ["", 0, () => [button(".quiet", () => { location.hash = "watch"; }, "Just watch")]],
  };
}

function watching(scene) {
  const back = ["", 0, () => [button(".quiet.small", () => { location.hash = ""; }, "Take a seat")]];
  if (!scene) return { blank: [".middle", 0, () => []], back };
  const head = scene.heading;
  const timers = head.timers.map((timer) => timer.name + " " + timer.left);
  const cards = () => [el(".cards", scene.seats.map((seat) =>
    el(".box.stack" + (seat.has_turn ? ".has-turn" : ""), card(seat.person, seat))))];
  return {
    heading: ["", head, () => [el(".line.wraps", el("b.grows", head.campaign),
      el("span.muted", dotted(head.time, ...timers, numbers(head.counters))))]],
    order: ["", scene.fight, () => turnOrder(scene.fight)],
    handout: ["", view.handout, () => handout(scene.handout)],
    centre: [".middle.centred", scene.centre, () => centre(scene.centre, null)],
    cards: ["", scene.seats, cards],
    back,
  };
}

function seated(seat) {
  const asked = seat.prompt;
  const isIdle = !asked && !seat.choices.some((choice) => choice.is_likely);
  const leave = () => [button(".quiet.small", () => send({ do: "stand" }), "Leave this seat")];
  return {
    card: ["", [seat.person, seat.card], () => card(seat.person, seat.card)],
    turn: ["", [seat.fight, seat.initiative, !asked],
      () => (asked ? [] : turnLine(seat.fight, seat.person, seat.initiative))],
    handout: ["", [view.handout, !asked], () => (asked ? [] : handout(seat.handout))],
    result: [".middle.centred", asked ? 0 : seat.centre, () => (asked ? [] : centre(seat.centre, seat.person))],
    prompt: ["", asked, () => (asked ? prompt(asked) : [])],
    buttons: ["", [!asked, seat.choices, seat.open_roll, seat.ask_gm, showsAllChoices], () => choices(seat)],
    leave: ["", isIdle, () => (isIdle ? leave() : [])],
  };
}

// Only a part that has changed is drawn again, so that a half-typed total outlives others' rolls.
function draw() {
  if (!view) return;
  const isWatching = !view.seat && location.hash === "#watch";
  const parts = view.seat ? seated(view.seat) : isWatching ? watching(view.scene) : lobby();
  document.documentElement.classList.toggle("is-watching", isWatching);
  if (String(Object.keys(parts)) !== String(Object.keys(drawnParts))) {
    page.textContent = "";
    drawnParts = {};
  }
  for (const [name, [classes, shown, make]] of Object.entries(parts)) {
    const part = drawnParts[name] || { element: page.appendChild(el("section.stack" + classes)) };
    drawnParts[name] = part;
    if (part.shown !== JSON.stringify(shown)) {
      part.shown = JSON.stringify(shown);
      part.element.textContent = "";
      part.element.append(...make().filter(Boolean));
    }
  }
}

document.addEventListener("visibilitychange", wake);
window.addEventListener("pageshow", (event) => { if (event.persisted) wake(); });
window.addEventListener("online", wake);
window.addEventListener("hashchange", draw);
setInterval(beat, PING_MS);
connect();
