<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.gmscreen.gmscreen</id>
  <name>GM Screen</name>
  <summary>Roll for luck and keep a log of the session</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      GM Screen is for the game master of a tabletop role-playing game played in person. It rolls
      the dice or takes the faces from the table, tracks each character's Luck under one of three
      rules, and keeps a log of the session that can be printed.
    </p>
    <p>Everything can be undone, and nothing leaves the computer.</p>
  </description>
  <launchable type="desktop-id">gmscreen.desktop</launchable>
  <provides>
    <binary>gmscreen</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
