<?xml version="1.0"?>
<puzzleset>
<puzzle type="grid" defaultcolor="black" backgroundcolor="white">
<title>A &amp; B</title>
<color name="white" char=".">fff</color>
<color name="black" char="X">000</color>
<color name="red" char="r">ff0000</color>
<clues type="columns">
<line><count>2</count></line>
<line><count color="red">1</count></line>
<line><count>1</count></line>
</clues>
<clues type="rows">
<line><count>1</count><count color="red">1</count><count>1</count></line>
<line><count>1</count></line>
</clues>
<solution type="goal"><image>|XrX| |X..|</image></solution>
</puzzle>
</puzzleset>
