<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="sheet" tilewidth="16" tileheight="16" spacing="2" margin="1" tilecount="8" columns="4">
 <image source="sheet.png" trans="ff00ff" width="72" height="36"/>
 <tile id="1">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="terrain" value="water"/>
  </properties>
  <animation>
   <frame tileid="2" duration="100"/>
   <frame tileid="3" duration="200"/>
  </animation>
 </tile>
 <tile id="4">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="4"/>
  </objectgroup>
 </tile>
 <tile id="5" type="grunt">
  <properties>
   <property name="health.max" type="int" value="30"/>
   <property name="movement.speed" type="int" value="40"/>
  </properties>
 </tile>
</tileset>
