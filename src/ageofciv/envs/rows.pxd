# A pointer is passed on for nothing, where a view of a row is counted and copied.
cdef inline float* numbers_in(float[:, ::1] rows, Py_ssize_t row) noexcept:
    return &rows[row, 0]

cdef inline signed char* flags_in(signed char[:, ::1] rows, Py_ssize_t row) noexcept:
    return &rows[row, 0]

cdef extern from *:
    """
    #if defined(__GNUC__)
    #define ageofciv_prefetch(address) __builtin_prefetch(address)
    #else
    #define ageofciv_prefetch(address)
    #endif
    """
    void ageofciv_prefetch(const void* address) noexcept

cdef inline void prefetch(State s) noexcept:
    cdef char* line = <char*><void*>s
    while line < <char*>s.due_tokens:  # few moves read what follows it
        ageofciv_prefetch(line)
        line += 64
