<?xml version="1.0" encoding="UTF-8"?>
<!-- A made-up page, for tests. -->
<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15">
 <Page imageFilename="1.png" imageWidth="1000" imageHeight="1500">
  <ReadingOrder><OrderedGroup id="order">
   <RegionRefIndexed index="10" regionRef="foot"/>
   <RegionRefIndexed index="2" regionRef="body"/>
  </OrderedGroup></ReadingOrder>
  <TextRegion id="foot"><Coords points="100,1400 190,1400 190,1440 100,1440"/><TextEquiv><Unicode>12</Unicode></TextEquiv></TextRegion>
  <TextRegion id="body"><Coords points="100,200 900,200 900,240 100,240"/>
   <TextLine id="l1"><Coords points="100,200 900,200 900,240 100,240"/>
    <Word id="l1w1"><Coords points="100,200 190,200 190,240 100,240"/><TextEquiv><Unicode>Celui</Unicode></TextEquiv></Word>
    <Word id="l1w2"><Coords points="200,200 290,200 290,240 200,240"/><TextEquiv><Unicode>qui</Unicode></TextEquiv></Word>
    <Word id="l1w3"><Coords points="300,200 390,200 390,240 300,240"/><TextEquiv><Unicode>étoit</Unicode></TextEquiv></Word>
    <Word id="l1w4"><Coords points="400,200 490,200 490,240 400,240"/><TextEquiv><Unicode>le</Unicode></TextEquiv></Word>
    <Word id="l1w5"><Coords points="500,200 590,200 590,240 500,240"/><TextEquiv><Unicode>prcmier</Unicode></TextEquiv></Word>
    <TextEquiv><Unicode>Celui qui étoit le prcmier</Unicode></TextEquiv>
   </TextLine>
   <TextLine id="l2"><Coords points="100,250 900,250 900,290 100,290"/>
    <Word id="l2w1"><Coords points="100,250 190,250 190,290 100,290"/><TextEquiv><Unicode>prend</Unicode></TextEquiv></Word>
    <Word id="l2w2"><Coords points="200,250 290,250 290,290 200,290"/><TextEquiv><Unicode>les</Unicode></TextEquiv></Word>
    <Word id="l2w3"><Coords points="300,250 390,250 390,290 300,290"/>
     <Glyph id="g0"><Coords points="300,250 315,250 315,290 300,290"/><TextEquiv><Unicode>c</Unicode></TextEquiv></Glyph>
     <Glyph id="g1"><Coords points="315,250 330,250 330,290 315,290"/><TextEquiv><Unicode>a</Unicode></TextEquiv></Glyph>
     <Glyph id="g2"><Coords points="330,250 345,250 345,290 330,290"/><TextEquiv><Unicode>r</Unicode></TextEquiv></Glyph>
     <Glyph id="g3"><Coords points="345,250 360,250 360,290 345,290"/><TextEquiv><Unicode>i</Unicode></TextEquiv></Glyph>
     <Glyph id="g4"><Coords points="360,250 375,250 375,290 360,290"/><TextEquiv><Unicode>e</Unicode></TextEquiv></Glyph>
     <Glyph id="g5"><Coords points="375,250 390,250 390,290 375,290"/><TextEquiv><Unicode>s</Unicode></TextEquiv></Glyph><TextEquiv><Unicode>caries</Unicode></TextEquiv></Word>
    <Word id="l2w4"><Coords points="400,250 490,250 490,290 400,290"/><TextEquiv><Unicode>&amp;</Unicode></TextEquiv></Word>
    <Word id="l2w5"><Coords points="500,250 590,250 590,290 500,290"/><TextEquiv><Unicode>les</Unicode></TextEquiv></Word>
    <Word id="l2w6"><Coords points="600,250 690,250 690,290 600,290"/><TextEquiv><Unicode>dés.</Unicode></TextEquiv></Word>
    <TextEquiv><Unicode>prend les caries &amp; les dés.</Unicode></TextEquiv>
   </TextLine>
   <TextEquiv><Unicode>Celui qui étoit le prcmier
prend les caries &amp; les dés.</Unicode></TextEquiv>
  </TextRegion>
 </Page>
</PcGts>
