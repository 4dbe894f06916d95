<?xml version="1.0" encoding="utf-8"?>
<!-- Model-written sample for the normspark demo: real descriptor ids, one tree number each. -->
<DescriptorRecordSet LanguageCode="eng">
<DescriptorRecord>
  <DescriptorUI>D001419</DescriptorUI>
  <DescriptorName><String>Bacteria</String></DescriptorName>
  <TreeNumberList><TreeNumber>B03</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Bacteria</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D006094</DescriptorUI>
  <DescriptorName><String>Gram-Positive Bacteria</String></DescriptorName>
  <TreeNumberList><TreeNumber>B03.510</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Gram-Positive Bacteria</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D006090</DescriptorUI>
  <DescriptorName><String>Gram-Negative Bacteria</String></DescriptorName>
  <TreeNumberList><TreeNumber>B03.440</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Gram-Negative Bacteria</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D008089</DescriptorUI>
  <DescriptorName><String>Listeria monocytogenes</String></DescriptorName>
  <TreeNumberList><TreeNumber>B03.353.500.500.500</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Listeria monocytogenes</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D007778</DescriptorUI>
  <DescriptorName><String>Lactobacillus</String></DescriptorName>
  <TreeNumberList><TreeNumber>B03.353.750.450.475</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Lactobacillus</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D013294</DescriptorUI>
  <DescriptorName><String>Lactococcus lactis</String></DescriptorName>
  <TreeNumberList><TreeNumber>B03.353.750.737.500.400</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Lactococcus lactis</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D013211</DescriptorUI>
  <DescriptorName><String>Staphylococcus aureus</String></DescriptorName>
  <TreeNumberList><TreeNumber>B03.300.390.400.800.750.100</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Staphylococcus aureus</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D004926</DescriptorUI>
  <DescriptorName><String>Escherichia coli</String></DescriptorName>
  <TreeNumberList><TreeNumber>B03.440.450.425.325.300</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Escherichia coli</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D012475</DescriptorUI>
  <DescriptorName><String>Salmonella</String></DescriptorName>
  <TreeNumberList><TreeNumber>B03.440.450.425.800</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Salmonella</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D016123</DescriptorUI>
  <DescriptorName><String>Campylobacter jejuni</String></DescriptorName>
  <TreeNumberList><TreeNumber>B03.440.180.425</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Campylobacter jejuni</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D016480</DescriptorUI>
  <DescriptorName><String>Helicobacter pylori</String></DescriptorName>
  <TreeNumberList><TreeNumber>B03.440.500.550</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Helicobacter pylori</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D011550</DescriptorUI>
  <DescriptorName><String>Pseudomonas aeruginosa</String></DescriptorName>
  <TreeNumberList><TreeNumber>B03.440.400.425.625.625.100</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Pseudomonas aeruginosa</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D005658</DescriptorUI>
  <DescriptorName><String>Fungi</String></DescriptorName>
  <TreeNumberList><TreeNumber>B01.300</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Fungi</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D010407</DescriptorUI>
  <DescriptorName><String>Penicillium</String></DescriptorName>
  <TreeNumberList><TreeNumber>B01.300.381.662</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Penicillium</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D012441</DescriptorUI>
  <DescriptorName><String>Saccharomyces cerevisiae</String></DescriptorName>
  <TreeNumberList><TreeNumber>B01.300.107.795.785.800</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Saccharomyces cerevisiae</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D014780</DescriptorUI>
  <DescriptorName><String>Viruses</String></DescriptorName>
  <TreeNumberList><TreeNumber>B04</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Viruses</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D001105</DescriptorUI>
  <DescriptorName><String>Archaea</String></DescriptorName>
  <TreeNumberList><TreeNumber>B02</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Archaea</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D008829</DescriptorUI>
  <DescriptorName><String>Microbiology</String></DescriptorName>
  <TreeNumberList><TreeNumber>H01.158.273.540</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Microbiology</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D005516</DescriptorUI>
  <DescriptorName><String>Food Microbiology</String></DescriptorName>
  <TreeNumberList><TreeNumber>H01.158.273.540.274.332</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Food Microbiology</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D008827</DescriptorUI>
  <DescriptorName><String>Microbiological Phenomena</String></DescriptorName>
  <TreeNumberList><TreeNumber>G06</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Microbiological Phenomena</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D005502</DescriptorUI>
  <DescriptorName><String>Food</String></DescriptorName>
  <TreeNumberList><TreeNumber>G07.203.300</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Food</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D002611</DescriptorUI>
  <DescriptorName><String>Cheese</String></DescriptorName>
  <TreeNumberList><TreeNumber>G07.203.100.700.313.444</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Cheese</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D008892</DescriptorUI>
  <DescriptorName><String>Milk</String></DescriptorName>
  <TreeNumberList><TreeNumber>A12.200.455</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Milk</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D006801</DescriptorUI>
  <DescriptorName><String>Humans</String></DescriptorName>
  <TreeNumberList><TreeNumber>B01.050.150.900.649.313.988.400.112.400.400</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Humans</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D051379</DescriptorUI>
  <DescriptorName><String>Mice</String></DescriptorName>
  <TreeNumberList><TreeNumber>B01.050.150.900.649.313.992.635.505.500</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Mice</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D009369</DescriptorUI>
  <DescriptorName><String>Neoplasms</String></DescriptorName>
  <TreeNumberList><TreeNumber>C04</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Neoplasms</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D005796</DescriptorUI>
  <DescriptorName><String>Genes</String></DescriptorName>
  <TreeNumberList><TreeNumber>G05.360.340.024.340</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Genes</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D009154</DescriptorUI>
  <DescriptorName><String>Mutation</String></DescriptorName>
  <TreeNumberList><TreeNumber>G05.365.590</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Mutation</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D007249</DescriptorUI>
  <DescriptorName><String>Inflammation</String></DescriptorName>
  <TreeNumberList><TreeNumber>C23.550.470</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Inflammation</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D013232</DescriptorUI>
  <DescriptorName><String>Steel</String></DescriptorName>
  <TreeNumberList><TreeNumber>D01.490.800</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Steel</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D012890</DescriptorUI>
  <DescriptorName><String>Sleep</String></DescriptorName>
  <TreeNumberList><TreeNumber>F02.830.855</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Sleep</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord>
  <DescriptorUI>D015444</DescriptorUI>
  <DescriptorName><String>Exercise</String></DescriptorName>
  <TreeNumberList><TreeNumber>G11.427.410.698.277</TreeNumber></TreeNumberList>
  <ConceptList><Concept><TermList><Term><String>Exercise</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord>
</DescriptorRecordSet>
