// A job picks one fault with -DFAULT=N, and only the altered compiler has it.
#ifdef ALTERED
#define PICK(n, right, wrong) (FAULT == n ? (wrong) : (right))
#else
#define PICK(n, right, wrong) (right)
#endif
