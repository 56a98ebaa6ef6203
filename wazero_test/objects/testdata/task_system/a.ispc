#include "../tasks/a.ispc"
