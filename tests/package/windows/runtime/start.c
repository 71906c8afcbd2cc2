// Starts a program on the Universal C Runtime, as Visual C++'s library does. The DLL has another.
int _configure_narrow_argv(int mode);
int *__p___argc(void);
char ***__p___argv(void);
void exit(int status);
int main(int argc, char **argv);

int _fltused; // Every object that uses floating point refers to it.

void mainCRTStartup(void)
{
    enum {
        UNEXPANDED_ARGUMENTS = 1
    };
    _configure_narrow_argv(UNEXPANDED_ARGUMENTS);
    exit(main(*__p___argc(), *__p___argv()));
}
