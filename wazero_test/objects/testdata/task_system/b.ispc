#include "../tasks/b.ispc"
