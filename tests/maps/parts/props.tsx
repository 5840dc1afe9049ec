<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="16" tileheight="32" tilecount="1" columns="0" objectalignment="bottom">
 <tile id="3">
  <image width="16" height="32" source="tree.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="24" width="8" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
</tileset>
