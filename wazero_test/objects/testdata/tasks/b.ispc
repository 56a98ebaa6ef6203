struct Large { int values[20]; };

task void mark(uniform int cells[], uniform Large large) {
    cells[taskIndex] = large.values[19] + 10 * taskIndex1 + taskIndex0 + 1000 * (taskCount + taskCount1);
}

task void set_flag(uniform int *uniform flag) { *flag = threadCount; }
export void get_thread_count(uniform int *uniform count) { launch set_flag(count); }
