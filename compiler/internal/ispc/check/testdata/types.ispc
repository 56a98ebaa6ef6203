// Types and declarations that are refused.

struct Bound { uniform int id /* ERROR "from being soa" */; };
struct Plain { float x; };
struct Later;
soa /* NOTE "requested here" */ <4> Bound bounds[2];
soa<6 /* ERROR "power of two" */> Plain odd[2];
soa /* ERROR "only a struct" */ <4> float numbers[2];
uniform /* ERROR "both uniform and varying" */ varying int torn;
unsigned /* ERROR "only an integer" */ double negative;
varying /* ERROR "void cannot be varying" */ void *nowhere;
inline /* ERROR "a variable cannot be inline" */ int inlined;
static /* ERROR "both static and extern" */ extern int both;
flaot /* ERROR `did you mean "float"?` */ typo;
uint8_t /* ERROR "use uint8" */ byte;
enum Missing /* ERROR "no enum named" */ absent;
enum Wide { HUGE = 5000000000 /* ERROR "must be from" */ };
Plain<2 /* ERROR "numbers or bools" */> vectorOfStructs;
float<0 /* ERROR "from 1 to 1024" */> empty;
Later early /* ERROR `needs the size of "varying Later"` */;
int size;
float dynamic[size /* ERROR "constant integer" */];
double vast /* ERROR "too large" */ [100000][100000];
int unsized /* ERROR "needs a length" */ [];
int &references[ /* ERROR "no arrays of references" */ 2];
__attribute__((aligned(3 /* ERROR "power of two" */))) int crooked;
__attribute__((shiny /* WARNING "ignoring" */)) int polished;

struct Plain /* ERROR "already declared" */ { int y; };
struct Faults {
    int a /* NOTE "earlier declaration" */, a /* ERROR "already declared" */;
    float open /* ERROR "must be the last of its struct" */ [];
    Faults self /* ERROR "needs the size" */;
};

extern int shared;
float shared /* ERROR `earlier as "varying int"` */;
int copied = size /* ERROR "must be a constant" */;
int ragged[][] = { { 1 }, { /* ERROR "is ambiguous" */ 1, 2 } };
Plain crowded = { 1, 2 /* ERROR "at most 1" */ };
int lanes = { /* ERROR "each of the 4 lanes" */ 1, 2, 3 };
int flat[2] = 1 /* ERROR "list in braces" */;
