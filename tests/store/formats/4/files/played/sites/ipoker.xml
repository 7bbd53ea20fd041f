<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="5000000001">
 <general>
  <client_version>25.1.1.1</client_version>
  <mode>real</mode>
  <gametype>Holdem NL</gametype>
  <tablename>Harbour Hunter, 800000001</tablename>
  <tournamentcurrency>EUR</tournamentcurrency>
  <currency>USD</currency>
  <nickname>Ann</nickname>
  <tablesize>6</tablesize>
  <tournamentcode>900000001</tournamentcode>
  <tournamentname>Harbour Hunter</tournamentname>
  <place>4</place>
  <buyin>€4,50 + €4,50 + €1</buyin>
  <totalbuyin>€10</totalbuyin>
  <win>€31,20</win>
 </general>
 <game gamecode="6000000001">
  <general>
   <startdate>2025-07-04 21:30:00</startdate>
   <smallblind>100</smallblind>
   <bigblind>200</bigblind>
   <players>
    <player seat="1" name="Ann" chips="5.000" dealer="1" bet="5.000" win="4.250">
     <knockout kicked="Bob" tobalance="€2,25" tobounty="€2,25"/>
    </player>
    <player seat="3" name="Bob" chips="2.000" dealer="0" bet="2.000" win="0"/>
    <player seat="6" name="Cy" chips="9.000" dealer="0" bet="250" win="0"/>
   </players>
  </general>
  <round no="0">
   <action no="1" player="Bob" type="15" sum="50"/>
   <action no="2" player="Cy" type="15" sum="50"/>
   <action no="3" player="Ann" type="15" sum="50"/>
   <action no="4" player="Bob" type="1" sum="100"/>
   <action no="5" player="Cy" type="2" sum="200"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="Ann">SA HA</cards>
   <action no="6" player="Ann" type="23" sum="4.950"/>
   <cards type="Pocket" player="Bob">CK DK</cards>
   <action no="7" player="Bob" type="7" sum="1.850"/>
   <cards type="Pocket" player="Cy">X X</cards>
   <action no="8" player="Cy" type="0" sum="0"/>
  </round>
  <round no="2">
   <cards type="Flop">C3 D8 H10</cards>
  </round>
  <round no="3">
   <cards type="Turn">S2</cards>
  </round>
  <round no="4">
   <cards type="River">S6</cards>
  </round>
 </game>
</session>
