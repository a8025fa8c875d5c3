<?xml version="1.0" encoding="ISO-8859-1"?>

<screensaver name="yonder" _label="Yonder">

  <command arg="--root"/>

  <hgroup>
    <vgroup>
      <select id="speed">
        <option id="saved" _label="Speed as saved in Yonder"/>
        <option id="slow" _label="Slow" arg-set="--speed slow"/>
        <option id="normal" _label="Normal speed" arg-set="--speed normal"/>
        <option id="fast" _label="Fast" arg-set="--speed fast"/>
      </select>

      <select id="quality">
        <option id="saved" _label="Quality as saved in Yonder"/>
        <option id="auto" _label="Automatic quality" arg-set="--quality auto"/>
        <option id="high" _label="High quality" arg-set="--quality high"/>
        <option id="medium" _label="Medium quality" arg-set="--quality medium"/>
        <option id="low" _label="Low quality" arg-set="--quality low"/>
      </select>

      <select id="only">
        <option id="saved" _label="Sights as saved in Yonder"/>
        <option id="all" _label="All sights" arg-set="--only all"/>
        <option id="planet" _label="Only planets" arg-set="--only planet"/>
        <option id="nebula" _label="Only nebulae" arg-set="--only nebula"/>
      </select>
    </vgroup>

    <vgroup>
      <number id="fps" type="spinbutton" arg="--fps %" _label="Frame cap" low="10" high="240" default="60"/>
      <string id="seed" _label="Seed" arg="--seed %"/>
      <boolean id="captions" _label="No captions" arg-set="--captions=off"/>
      <boolean id="tour" _label="Tour out to the Milky Way" arg-set="--tour"/>
    </vgroup>
  </hgroup>

  <_description>
A ship flies itself past planets, nebulae, asteroids, comets, stars and
black holes. With no seed, a new trip begins every 20 minutes.
  </_description>
</screensaver>
