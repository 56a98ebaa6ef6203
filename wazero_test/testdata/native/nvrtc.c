// Compiles each CUDA file that is named to machine code with NVRTC, which needs no GPU. It prints
// the log of each file that fails, and then exits with status 1.
#include <stdio.h>
#include <stdlib.h>

int nvrtcCreateProgram(void **program, const char *source, const char *name, int header_count, const char **headers, const char **header_names);
int nvrtcCompileProgram(void *program, int option_count, const char **options);
int nvrtcGetProgramLogSize(void *program, size_t *size);
int nvrtcGetProgramLog(void *program, char *log);
int nvrtcDestroyProgram(void **program);

int main(int argc, char **argv) {
    const char *options[] = {"--gpu-architecture=sm_75", "--Ofast-compile=max", "--disable-warnings"};
    int status = 0;
    for (int i = 1; i < argc; i++) {
        char *source = NULL;
        size_t size = 0;
        void *program;
        FILE *file = fopen(argv[i], "r");
        if (!file || getdelim(&source, &size, '\0', file) < 0 || nvrtcCreateProgram(&program, source, argv[i], 0, NULL, NULL)) {
            perror(argv[i]);
            return 2;
        }
        if (nvrtcCompileProgram(program, sizeof options / sizeof *options, options)) {
            nvrtcGetProgramLogSize(program, &size);
            char *log = malloc(size);
            nvrtcGetProgramLog(program, log);
            fprintf(stderr, "%s:\n%s\n", argv[i], log);
            free(log);
            status = 1;
        }
        nvrtcDestroyProgram(&program);
        free(source);
        fclose(file);
    }
    return status;
}
