<?xml version="1.0" encoding="utf-8"?>
<!-- Model-written sample for the normspark demo: an update file. The papers, PMIDs and findings are fictional. -->
<PubmedArticleSet>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">990000002</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2013</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Starter strains of <i>Lactococcus lactis</i> in Cheddar.</ArticleTitle>
      <Abstract>
        <AbstractText>We followed <i>Lactococcus lactis</i> in Cheddar over a year of ripening. Counts fell after three months, when <i>Lactobacillus plantarum</i> took over the cheese. <i>Lactobacillus helveticus</i> made the Cheddar sweeter.</AbstractText>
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
    <PMID Version="1">990000027</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2016</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Trp53 cures every tumour in mice.</ArticleTitle>
      <Abstract>
        <AbstractText>One dose of Trp53 removed all tumours in 12 mice. Levels of Pten did not change.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType><PublicationType UI="D016441">Retracted Publication</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading><DescriptorName UI="D051379" MajorTopicYN="N">Mice</DescriptorName></MeshHeading>
      <MeshHeading><DescriptorName UI="D009369" MajorTopicYN="Y">Neoplasms</DescriptorName></MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="2">990000036</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2022</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>KRAS in human colon tumours.</ArticleTitle>
      <Abstract>
        <AbstractText>Tumours with mutant KRAS grew faster in 65 patients. Signalling through KRAS required EGFR.</AbstractText>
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
  <MedlineCitation Status="In-Process" Owner="NLM">
    <PMID Version="1">990000041</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2023</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle><i>Listeria monocytogenes</i> on Munster and Roquefort.</ArticleTitle>
      <Abstract>
        <AbstractText><i>Listeria monocytogenes</i> grew on Munster but declined in Roquefort. <i>Brevibacterium linens</i> slowed its growth on the cheese rind.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="In-Process" Owner="NLM">
    <PMID Version="1">990000042</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2023</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Probiotic yogurt and the gut.</ArticleTitle>
      <Abstract>
        <AbstractText>Yogurt with <i>Bifidobacterium longum</i> and <i>Streptococcus thermophilus</i> was given to 60 patients. <i>B. longum</i> was found in stool for two weeks.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="In-Process" Owner="NLM">
    <PMID Version="1">990000043</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2023</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle><i>Escherichia coli</i> on lettuce.</ArticleTitle>
      <Abstract>
        <AbstractText><i>Escherichia coli</i> passed from wastewater to soil and lettuce. Antibiotic resistant isolates were found in pigs nearby.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="In-Process" Owner="NLM">
    <PMID Version="1">990000044</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2024</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle><i>Lactococcus lactis</i> protects Camembert.</ArticleTitle>
      <Abstract>
        <AbstractText>A strain of <i>Lactococcus lactis</i> inhibited <i>Listeria monocytogenes</i> in Camembert. It did not harm <i>Penicillium camemberti</i>.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="In-Process" Owner="NLM">
    <PMID Version="1">990000045</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2024</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>Trp53 and Pten in the mouse liver.</ArticleTitle>
      <Abstract>
        <AbstractText>Mice lacking both Trp53 and Pten had liver tumours by six months. Levels of Egfr rose.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="In-Process" Owner="NLM">
    <PMID Version="1">990000046</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2024</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>STAT3 controls IL-6 in human skin.</ArticleTitle>
      <Abstract>
        <AbstractText>Cells lacking STAT3 failed to activate IL6 in patients with eczema. <i>Staphylococcus aureus</i> was common on their skin.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="In-Process" Owner="NLM">
    <PMID Version="1">990000047</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2024</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle>A quieter wind turbine blade.</ArticleTitle>
      <Abstract>
        <AbstractText>A toothed edge lowered noise by 3 dB at no cost in power.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="In-Process" Owner="NLM">
    <PMID Version="1">990000048</PMID>
    <Article PubModel="Print">
      <Journal><JournalIssue CitedMedium="Print"><PubDate><Year>2024</Year></PubDate></JournalIssue><Title>Fictional sample</Title></Journal>
      <ArticleTitle><i>Lactobacillus helveticus</i> and the taste of Emmental.</ArticleTitle>
      <Abstract>
        <AbstractText Label="AIM">To learn how <i>Lactobacillus helveticus</i> changes Emmental.</AbstractText>
        <AbstractText Label="RESULTS">Cheeses made with <i>L. helveticus</i> were less bitter.</AbstractText>
      </Abstract>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
  </MedlineCitation>
</PubmedArticle>
<DeleteCitation>
  <PMID Version="1">990000040</PMID>
</DeleteCitation>
</PubmedArticleSet>
