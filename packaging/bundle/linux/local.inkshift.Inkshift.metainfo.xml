<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.inkshift.Inkshift</id>
  <name>Inkshift</name>
  <summary>Change how you sound, never what you said</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>Apache-2.0</project_license>
  <description>
    <p>
      Type or dictate the way you talk, and a model on your own computer offers ranked rewrites in
      the style that you pick. Each is checked for lost or invented numbers, dates, names and
      negations.
    </p>
    <p>
      It opens text, Markdown and Word files, and learns from the rewrites that you choose. The
      models are downloaded once. Nothing that you write or say leaves your computer.
    </p>
  </description>
  <launchable type="desktop-id">inkshift.desktop</launchable>
  <provides>
    <binary>inkshift</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
