"""Words of general and scientific prose, in the singular. A model-written list, specific to no ontology.

As a whole name, such a word seldom means the ontology's concept: "control", "lead", "well", "process".
"""

_WORDS = """
a ability able abnormal absence absent access account act action active activity acute addition advance
advanced affect affected age agent aid aim alpha alternative amount analysis anti application approach are
area arm aspect assay assembly assessment association attribute author average back background balance band
bar base baseline basic basis be bear bearing been being benefit best beta block board bond border bottom
boundary branch bridge broad burden can cap capacity care carrier case category cause center central centre
chain challenge change channel character characteristic choice chronic circular class clear cluster code
collection column combination common community comparison complete complex component composition compound
concentration concept conclusion condition conflict consensus conserved constant construct content context
contrast control core correlation cost count course cover criterion current cycle data date day decrease
decreased deep defect degree delta demand density depth derived description design detail development device
difference different dimension direct direction disease disorder distance distribution document domain dose
double downstream dual duration early edge effect effective efficiency element end enhanced entity
environment error essential estimate evaluation event evidence example excluded experiment exposure extent
external face fact factor failure fall family fast feature female field figure final find finding first fit
flow focus fold following force foreign form formal formation forward fraction fragment frame free frequency
frequent front full function gain gamma gap general generalized goal good grade great ground group growth had
half hand has have he head health healthy help her high his host hour ideal identification image impact
important included increase increased independent index indicator indirect individual information initial
input insight intensity interaction interest interface intermediate internal interval is issue it item its
key kind known label lack large last late layer lead leading least left length less letter level life light
like limit line linear link list local localized location long loss lost low lower main major male man manner
map mark marker mass match material matrix matter maximum may mean measure measurement mechanism median
medium member met method middle might mild minimum minor minute mixture mobile mode model moderate module
month more most much multiple must name natural nature near need negative net network new next no node non
none normal not note novel null number object objective observation observed occasional occurrence on one
onset open operation optimal order organization origin other our outcome output overall overlapping pair
panel parameter part partial participant past path pathway pattern peak percent performance period person
perspective phase phenomenon place plan plane platform point pool poor population portion position positive
possible post potential power practice pre predicted presence present pressure primary prior pro probability
problem procedure process product production profile profound program progression progressive project
prolonged prompt property proportion protocol purpose quality quantity question random range rank rapid rare
rate ratio reaction read real reason recent record reduced reference region regular regulated regulation
related relation relationship relative release remote repeat report rescue research resistance resistant
resolution resource response rest result reverse review right ring rise risk role root round rule run same
sample scale score screen second secondary section see segment sense sensitive sensitivity sequence series
set setting severe severity shape she shift short show side sigma sign signal significant similar simple
single site size small solution source space specie species specific specimen spectrum spread spring stable
stage standard start state stationary status step storage strain strategy strength stress strong structure
study subject substance success support surface symptom syndrome system table target task technique term test
their them theory they thing third time tip tool top total trait transient transition transport treatment
trend trial triple turn two type typical unaffected unique unit universal unknown up upper upstream us use
valid validated value variable variant variation version view volume was wave way we week weight well were
what when which who whole wide will work would year yes yield zone
"""
GENERAL_WORDS = frozenset(_WORDS.split())
