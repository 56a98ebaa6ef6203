// Programs that ispc accepts, and that are probably wrong.

// Missing returns

int empty /* WARNING `"empty" can reach its end without returning a value of type "varying int"` */ () {}
int one_arm /* WARNING "can reach its end" */ (int x) { if (x) return 1; }
int no_else /* WARNING "can reach its end" */ (int x) { if (x) return 1; else if (!x) return 2; }
int loop_ends /* WARNING "can reach its end" */ (int x) { while (x) return 1; }
int loop_breaks /* WARNING "can reach its end" */ (int x) { for (;;) { if (x) break; return 1; } }
int do_continues /* WARNING "can reach its end" */ (int x) { do { switch (x) { case 1: continue; } return 1; } while (x); }
int no_default /* WARNING "can reach its end" */ (int x) { switch (x) { case 0: return 1; } }
int case_breaks /* WARNING "can reach its end" */ (int x) { switch (x) { case 0: break; default: return 1; } }
int jumps_past /* WARNING "can reach its end" */ (uniform int x) { if (x) goto end; return 1; end:; }
enum Side { Left, Right };
int one_side /* WARNING "can reach its end" */ (Side s) { switch (s) { case Left: return 1; } }
template <typename T> T instance /* WARNING "can reach its end" */ (T x) { if (x) return x; }
int uses_instance(int x) { return instance(x); }

int both_arms(int x) { if (x) return 1; else if (x > 1) { return 2; } else unmasked { return 3; } }
int constant_condition() { if (programCount > 0) return 1; }
int endless(int x) { while (true) { switch (x) { case 0: break; } if (x) return 1; } }
int runs_once() { do { return 1; } while (false); }
int falls_through(int x) { switch (x) { case 0: x++; default: return x; break; } }
int both_sides(Side s) { switch (s) { case Left: return 1; case Right: return 2; } }
int asserts(int x) { if (x) return 1; assert(false); }
int jumps_back(uniform int x) { again: if (x++ > 3) return x; goto again; }
int dead_code() { return 1; print("never"); }

// The scope of a declaration

void scopes(int n) {
    int own = own /* WARNING "is read in its own initializer" */ + 1;
    int n /* NOTE "is declared here" */ = n + 1, next = n /* WARNING "is the outer declaration here" */;
    void * uniform self = &self;
}

// Overloads

int truncates(float x, int low, int high) { return clamp(x /* WARNING "is truncated to an integer" */, low, high); }

// Alignment

struct Wide { int x; } __attribute__((aligned(128)));
void allocate() { new /* WARNING "aligns to 64 bytes" */ Wide; }
