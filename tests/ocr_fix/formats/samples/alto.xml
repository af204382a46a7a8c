<?xml version="1.0" encoding="UTF-8"?>
<!-- A made-up page, for tests. -->
<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
 <Description><MeasurementUnit>pixel</MeasurementUnit></Description>
 <Layout>
  <Page ID="p1" PHYSICAL_IMG_NR="1" WIDTH="1000" HEIGHT="1500">
   <BottomMargin>
    <TextBlock ID="foot">
     <TextLine ID="l4" HPOS="100" VPOS="1400" WIDTH="800" HEIGHT="40">
      <String ID="l4w1" HPOS="100" VPOS="1400" WIDTH="90" HEIGHT="40" WC="0.9" CONTENT="12"/>
     </TextLine>
    </TextBlock>
   </BottomMargin>
   <PrintSpace>
    <ComposedBlock ID="c"><TextBlock ID="body">
     <TextLine ID="l1" HPOS="100" VPOS="200" WIDTH="800" HEIGHT="40">
      <String ID="l1w1" HPOS="100" VPOS="200" WIDTH="90" HEIGHT="40" WC="0.9" CONTENT="Celui"/>
      <SP/><String ID="l1w2" HPOS="200" VPOS="200" WIDTH="90" HEIGHT="40" WC="0.9" CONTENT="qui"/>
      <SP/><String ID="l1w3" HPOS="300" VPOS="200" WIDTH="90" HEIGHT="40" WC="0.9" CONTENT="étoit"/>
      <SP/><String ID="l1w4" HPOS="400" VPOS="200" WIDTH="90" HEIGHT="40" WC="0.9" CONTENT="le"/>
      <SP/><String ID="l1w5" HPOS="500" VPOS="200" WIDTH="90" HEIGHT="40" WC="0.9" CONTENT="prc" SUBS_TYPE="HypPart1" SUBS_CONTENT="prcmier"/><HYP CONTENT="-"/>
     </TextLine>
     <TextLine ID="l2" HPOS="100" VPOS="250" WIDTH="800" HEIGHT="40">
      <String ID="l2w1" HPOS="100" VPOS="250" WIDTH="90" HEIGHT="40" WC="0.9" CONTENT="mier" SUBS_TYPE="HypPart2" SUBS_CONTENT="prcmier"/>
      <SP/><String ID="l2w2" HPOS="200" VPOS="250" WIDTH="90" HEIGHT="40" WC="0.9" CONTENT="prend"/>
      <SP/><String ID="l2w3" HPOS="300" VPOS="250" WIDTH="90" HEIGHT="40" WC="0.9" CONTENT="les"/>
      <SP/><String ID="l2w4" HPOS="400" VPOS="250" WIDTH="90" HEIGHT="40" WC="0.9" CONTENT="caries"/>
      <SP/><String ID="l2w5" HPOS="500" VPOS="250" WIDTH="90" HEIGHT="40" WC="0.9" CONTENT="&amp;"/>
      <SP/><String ID="l2w6" HPOS="600" VPOS="250" WIDTH="90" HEIGHT="40" WC="0.9" CONTENT="les"/>
      <SP/><String ID="l2w7" HPOS="700" VPOS="250" WIDTH="90" HEIGHT="40" WC="0.9" CONTENT="dés."/>
     </TextLine>
    </TextBlock></ComposedBlock>
   </PrintSpace>
  </Page>
 </Layout>
</alto>
