<?xml version="1.0" encoding="utf-8"?>
<!-- Model-written sample for the normspark demo: a baseline file. The papers, PMIDs and findings are fictional. -->
<PubmedArticleSet>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000001</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2012</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle><i>Listeria monocytogenes</i> in soft cheese made from raw milk.</ArticleTitle>
      <Abstract>
        <AbstractText><i>Listeria monocytogenes</i> was isolated from Camembert and Brie sold at markets. This psychrotrophic pathogen grew on the cheese rind at 4 °C. <i>L. monocytogenes</i> was not found in hard cheese.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D008089" MajorTopicYN="Y">Listeria monocytogenes</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D002611" MajorTopicYN="N">Cheese</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D005516" MajorTopicYN="N">Food Microbiology</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000002</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2013</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Starter strains of <i>Lactococcus lactis</i> in Cheddar.</ArticleTitle>
      <Abstract>
        <AbstractText>We followed <i>Lactococcus lactis</i> in Cheddar over a year of ripening. Counts fell after three months, when <i>Lactobacillus plantarum</i> took over the cheese.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D013294" MajorTopicYN="Y">Lactococcus lactis</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D002611" MajorTopicYN="N">Cheese</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000003</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2014</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>The orange surface of Munster.</ArticleTitle>
      <Abstract>
        <AbstractText><i>Brevibacterium linens</i> gives Munster its colour. The isolates were aerobic and halotolerant. <i>Staphylococcus xylosus</i> shared the cheese rind with <i>B. linens</i>.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D006094" MajorTopicYN="Y">Gram-Positive Bacteria</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D002611" MajorTopicYN="N">Cheese</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000004</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2015</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Eye formation in Emmental.</ArticleTitle>
      <Abstract>
        <AbstractText><i>Propionibacterium freudenreichii</i> releases CO<sub>2</sub> in Emmental. Late blowing of hard cheese was traced to the spore-forming <i>Clostridium tyrobutyricum</i>, which came from raw milk.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D006094" MajorTopicYN="Y">Gram-Positive Bacteria</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D002611" MajorTopicYN="N">Cheese</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000005</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2015</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Moulds of blue cheese.</ArticleTitle>
      <Abstract>
        <AbstractText><i>Penicillium roqueforti</i> was isolated from Roquefort and Gorgonzola. <i>Penicillium camemberti</i> grew on Camembert but not on blue cheese.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D010407" MajorTopicYN="Y">Penicillium</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D002611" MajorTopicYN="N">Cheese</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000006</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2016</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Thermophilic starters for Parmesan and mozzarella.</ArticleTitle>
      <Abstract>
        <AbstractText><i>Lactobacillus helveticus</i> dominated Parmesan in its first weeks. The thermophilic <i>Streptococcus thermophilus</i> was found in mozzarella and yogurt.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D007778" MajorTopicYN="Y">Lactobacillus</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D002611" MajorTopicYN="N">Cheese</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D008892" MajorTopicYN="N">Milk</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000007</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2016</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle><i>Staphylococcus aureus</i> from farm to table.</ArticleTitle>
      <Abstract>
        <AbstractText Label="BACKGROUND">Dairy cows often carry <i>Staphylococcus aureus</i> on the skin.</AbstractText>
        <AbstractText Label="METHODS">We sampled raw milk, butter and fresh cheese from 20 farms.</AbstractText>
        <AbstractText Label="RESULTS"><i>S. aureus</i> was isolated from raw milk and fresh cheese. Antibiotic resistance was rare.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D013211" MajorTopicYN="Y">Staphylococcus aureus</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D008892" MajorTopicYN="N">Milk</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D005516" MajorTopicYN="N">Food Microbiology</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000008</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2017</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Survival of <i>Escherichia coli</i> in Cheddar.</ArticleTitle>
      <Abstract>
        <AbstractText>Pathogenic <i>Escherichia coli</i> survived in Cheddar for 60 days. <i>E. coli</i> was not detected in pasteurized milk.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D004926" MajorTopicYN="Y">Escherichia coli</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D002611" MajorTopicYN="N">Cheese</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000009</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2017</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle><i>Salmonella enterica</i> in poultry meat.</ArticleTitle>
      <Abstract>
        <AbstractText>We found <i>Salmonella enterica</i> in poultry meat and in the feces of chickens. Most isolates were motile, and a third were antibiotic resistant.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D012475" MajorTopicYN="Y">Salmonella</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D005516" MajorTopicYN="N">Food Microbiology</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000010</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2018</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Carriage of <i>Campylobacter jejuni</i> by broilers.</ArticleTitle>
      <Abstract>
        <AbstractText><i>Campylobacter jejuni</i> colonised the gut of broilers within a week. This Gram-negative pathogen was also found in drinking water.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D016123" MajorTopicYN="Y">Campylobacter jejuni</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000011</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2018</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Persistence of <i>Listeria</i> in a food factory.</ArticleTitle>
      <Abstract>
        <AbstractText><i>Listeria monocytogenes</i> was isolated from smoked salmon for three years. <i>Listeria innocua</i> was found in wastewater. The same strain of <i>L. monocytogenes</i> later turned up in Gorgonzola.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D008089" MajorTopicYN="Y">Listeria monocytogenes</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D005516" MajorTopicYN="N">Food Microbiology</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000012</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2019</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>The flora of salami.</ArticleTitle>
      <Abstract>
        <AbstractText><i>Lactobacillus sakei</i> and <i>Staphylococcus xylosus</i> dominated salami. Both were Gram-positive and salt-tolerant.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D007778" MajorTopicYN="Y">Lactobacillus</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D005516" MajorTopicYN="N">Food Microbiology</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000013</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2019</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Succession in sauerkraut.</ArticleTitle>
      <Abstract>
        <AbstractText><i>Lactobacillus plantarum</i> was the last species to grow in sauerkraut. A probiotic strain of <i>L. plantarum</i> survived in the stomach of mice.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D007778" MajorTopicYN="Y">Lactobacillus</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000014</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2019</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle><i>Vibrio parahaemolyticus</i> in oysters.</ArticleTitle>
      <Abstract>
        <AbstractText>Counts of <i>Vibrio parahaemolyticus</i> in oysters followed those in seawater. The isolates were halotolerant and motile.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D006090" MajorTopicYN="Y">Gram-Negative Bacteria</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D005516" MajorTopicYN="N">Food Microbiology</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000015</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2020</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Yeasts of sourdough and wine.</ArticleTitle>
      <Abstract>
        <AbstractText><i>Saccharomyces cerevisiae</i> was isolated from sourdough and wine. Strains from sourdough grew well beside <i>Lactobacillus plantarum</i>.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D012441" MajorTopicYN="Y">Saccharomyces cerevisiae</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000016</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2020</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Spoilage of cold milk.</ArticleTitle>
      <Abstract>
        <AbstractText>The psychrotrophic <i>Pseudomonas fluorescens</i> spoiled pasteurized milk in ten days. <i>P. fluorescens</i> also turned mozzarella blue.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D006090" MajorTopicYN="Y">Gram-Negative Bacteria</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D008892" MajorTopicYN="N">Milk</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000017</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2020</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Spores from soil to food.</ArticleTitle>
      <Abstract>
        <AbstractText><i>Bacillus cereus</i> is a spore-forming organism found in soil. We isolated <i>B. cereus</i> from lettuce and milk, and <i>Bacillus subtilis</i> from soil alone.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D006094" MajorTopicYN="Y">Gram-Positive Bacteria</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000018</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2021</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle><i>Bifidobacterium longum</i> in the gut of infants.</ArticleTitle>
      <Abstract>
        <AbstractText>The anaerobic <i>Bifidobacterium longum</i> was common in the feces of infants. Carriers had higher levels of IL-10 in blood.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D006094" MajorTopicYN="Y">Gram-Positive Bacteria</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D006801" MajorTopicYN="N">Humans</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000019</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2021</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle><i>Helicobacter pylori</i> lowers E-cadherin in the human stomach.</ArticleTitle>
      <Abstract>
        <AbstractText><i>Helicobacter pylori</i> was isolated from the stomach of 80 patients. Infection lowered CDH1 expression and activated STAT3.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D016480" MajorTopicYN="Y">Helicobacter pylori</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D006801" MajorTopicYN="N">Humans</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000020</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2021</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle><i>Pseudomonas aeruginosa</i> in patients with CFTR mutations.</ArticleTitle>
      <Abstract>
        <AbstractText><i>Pseudomonas aeruginosa</i> colonised the lung of patients with two variants in CFTR. Antibiotic resistant isolates became more common in hospital.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D011550" MajorTopicYN="Y">Pseudomonas aeruginosa</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D006801" MajorTopicYN="N">Humans</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000021</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2022</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Enterococci of farmhouse cheeses.</ArticleTitle>
      <Abstract>
        <AbstractText><i>Enterococcus faecalis</i> was isolated from soft cheeses and goat milk. <i>Lactococcus lactis</i> was present in every cheese.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D006094" MajorTopicYN="Y">Gram-Positive Bacteria</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D002611" MajorTopicYN="N">Cheese</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000022</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2022</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Mice lacking Nod2 are open to <i>Listeria monocytogenes</i>.</ArticleTitle>
      <Abstract>
        <AbstractText><i>Listeria monocytogenes</i> crossed the gut of mice lacking Nod2. Levels of Tnf and Il6 rose less than in controls.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D008089" MajorTopicYN="Y">Listeria monocytogenes</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D051379" MajorTopicYN="N">Mice</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000023</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2012</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle><i>Trp53</i> loss drives tumours in the mouse colon.</ArticleTitle>
      <Abstract>
        <AbstractText>Deletion of <i>Trp53</i> in mice raised Myc expression. Tumours with mutant Kras grew faster.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D051379" MajorTopicYN="N">Mice</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D009369" MajorTopicYN="Y">Neoplasms</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000024</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2013</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>TP53 mutations in patients with breast cancer.</ArticleTitle>
      <Abstract>
        <AbstractText>The TP53 gene was sequenced in 200 patients. Variants in BRCA1 and BRCA2 were found in a tenth of them.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D006801" MajorTopicYN="N">Humans</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D009369" MajorTopicYN="Y">Neoplasms</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D009154" MajorTopicYN="N">Mutation</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000025</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2014</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Mdm2 restrains Trp53 in mouse embryos.</ArticleTitle>
      <Abstract>
        <AbstractText>Mice lacking Mdm2 died early unless Trp53 was also deleted. Levels of p53 rose in the mouse brain.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D051379" MajorTopicYN="N">Mice</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D005796" MajorTopicYN="Y">Genes</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000026</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2015</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Epidermal growth factor receptor in human lung tumours.</ArticleTitle>
      <Abstract>
        <AbstractText>We studied epidermal growth factor receptor (EGFR) in 90 patients. Signalling through EGFR required KRAS and activated ERK1 and ERK2.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D006801" MajorTopicYN="N">Humans</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D009369" MajorTopicYN="Y">Neoplasms</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000027</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2016</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Trp53 cures every tumour in mice.</ArticleTitle>
      <Abstract>
        <AbstractText>One dose of Trp53 removed all tumours in 12 mice. Levels of Pten did not change.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D051379" MajorTopicYN="N">Mice</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D009369" MajorTopicYN="Y">Neoplasms</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000028</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2016</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Cytokines after surgery.</ArticleTitle>
      <Abstract>
        <AbstractText>Several cytokines were raised in patients, among them IL-6 and TNF-alpha. Body mass index (BMI) had no effect on IL-10.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D006801" MajorTopicYN="N">Humans</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D007249" MajorTopicYN="Y">Inflammation</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000029</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2017</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Tlr4 senses <i>Escherichia coli</i> in mice.</ArticleTitle>
      <Abstract>
        <AbstractText>Infection with <i>Escherichia coli</i> increased Tnf expression in mice. Cells lacking Tlr4 failed to activate Stat3.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D051379" MajorTopicYN="N">Mice</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D007249" MajorTopicYN="Y">Inflammation</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D004926" MajorTopicYN="N">Escherichia coli</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000030</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2018</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Apolipoprotein E and memory.</ArticleTitle>
      <Abstract>
        <AbstractText>Variants in apolipoprotein E (APOE) were typed in 500 patients. Carriers had smaller brain volumes on MRI.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D006801" MajorTopicYN="N">Humans</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D005796" MajorTopicYN="Y">Genes</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000031</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2018</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Leptin and body weight in mice.</ArticleTitle>
      <Abstract>
        <AbstractText>Mice lacking Lep doubled their weight. Deletion of Apoe had no further effect.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D051379" MajorTopicYN="N">Mice</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D005796" MajorTopicYN="Y">Genes</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000032</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2019</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>PTEN and MYC in human prostate cells.</ArticleTitle>
      <Abstract>
        <AbstractText>Levels of MYC rose when PTEN was lost. MDM2 binds p53 and limits its activity in these cells.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D006801" MajorTopicYN="N">Humans</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D009369" MajorTopicYN="Y">Neoplasms</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000033</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2020</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Brca1 and Trp53 in the mouse mammary gland.</ArticleTitle>
      <Abstract>
        <AbstractText>Deletion of Brca1 caused tumours only in mice that also lacked Trp53. Expression of Cdh1 fell in these tumours.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D051379" MajorTopicYN="N">Mice</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D009369" MajorTopicYN="Y">Neoplasms</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000034</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2021</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>NOD2 variants in patients with bowel disease.</ArticleTitle>
      <Abstract>
        <AbstractText>The NOD2 gene was sequenced in 300 patients. Variants in TLR4 and IL10 were rare.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D006801" MajorTopicYN="N">Humans</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D007249" MajorTopicYN="Y">Inflammation</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000035</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2022</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Cftr in the mouse intestine.</ArticleTitle>
      <Abstract>
        <AbstractText>Cftr-deficient mice had less Il10 protein. Other cytokines did not change.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D051379" MajorTopicYN="N">Mice</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D005796" MajorTopicYN="Y">Genes</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000036</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2022</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>KRAS in human colon tumours.</ArticleTitle>
      <Abstract>
        <AbstractText>Tumours with mutant KRAS grew faster in 40 patients.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D006801" MajorTopicYN="N">Humans</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D009369" MajorTopicYN="Y">Neoplasms</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000037</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2014</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Fatigue of welded steel frames.</ArticleTitle>
      <Abstract>
        <AbstractText>Frames were loaded 10<sup>6</sup> times. Cracks began at the welds, as the finite element model (FEM) had predicted.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D013232" MajorTopicYN="Y">Steel</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000038</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2017</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Sleep and examination results.</ArticleTitle>
      <Abstract>
        <AbstractText>Students who slept less than six hours scored lower. The odds ratio (OR) of failing was 1.6.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D006801" MajorTopicYN="N">Humans</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D012890" MajorTopicYN="Y">Sleep</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000039</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2019</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Walking after hip surgery.</ArticleTitle>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D006801" MajorTopicYN="N">Humans</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D015444" MajorTopicYN="Y">Exercise</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000040</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2020</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>A duplicate report on <i>Salmonella</i> in Brie.</ArticleTitle>
      <Abstract>
        <AbstractText><i>Salmonella enterica</i> was isolated from Brie.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D006090" MajorTopicYN="Y">Gram-Negative Bacteria</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D002611" MajorTopicYN="N">Cheese</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
</PubmedArticleSet>
