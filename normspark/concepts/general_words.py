"""Words of general and scientific prose, in the singular. A model-written list, specific to no ontology.

As a whole name, such a word seldom means the ontology's concept: "control", "lead", "well", "process".
"""

_WORDS = """
a ability able abnormal absence absent access account act action active activity acute addition affect age
agent aid aim amount analysis application approach are area arm aspect assay assessment association
attribute author average back background balance band bar base baseline basic basis be bear bearing been
being benefit best block board bond border bottom branch bridge broad burden can cap capacity care carrier
case category cause center central centre chain challenge change channel character characteristic chronic
class clear cluster code collection column combination common community comparison complete complex
component composition compound concentration concept conclusion condition content context control core
correlation cost count course cover criterion current cycle data date day decrease decreased deep defect
degree density depth description design detail development device difference different dimension direct
direction disease disorder distance distribution document domain dose duration early edge effect efficiency
element end entity environment error estimate evaluation event evidence example experiment exposure extent
face fact factor failure fall family fast feature field figure find finding first fit flow focus fold form
formation fraction frame free frequency front full function gain gap general goal good grade great ground
group growth had half hand has have he head health help her high his host hour identification image impact
important increase increased independent index individual information input intensity interaction interest
interface intermediate interval is issue it item its key kind lack large late layer lead leading left length
level life light like limit line link list local location long loss low main major male female man manner
map mark marker mass material matrix matter may mean measure measurement mechanism median medium member met
method middle might mild minor minute mixture mode model moderate module month more most much multiple must
name natural nature need negative net network new no node none normal not note novel null number object
objective observation occurrence on one open operation order organization origin other our outcome output
pair panel parameter part participant past path pathway pattern peak percent performance period person phase
phenomenon place plan plane platform point pool poor population portion position positive possible potential
power practice presence present pressure primary probability problem procedure process product production
profile program progression project property proportion protocol purpose quality quantity question range
rank rate ratio reaction real reason record reference region regulation relation relationship relative
release report research resistance resistant resolution resource response rest result review right ring rise
risk role root round rule run same sample scale score screen second secondary section see segment sense
sensitive sensitivity sequence series set setting severe severity shape she shift short show side sign
signal significant similar simple single site size small solution source space specie species specific
specimen spread spring stable stage standard start state status step strain strategy strength stress strong
structure study subject substance success support surface symptom syndrome system table target task
technique term test their them theory they thing time tip tool top total trait transport treatment trend
trial turn two type unit unknown up us use value variable variant variation version view volume was wave way
we week weight well were what when which who whole wide will work would year yes yield zone
"""
GENERAL_WORDS = frozenset(_WORDS.split())
