# A pointer is passed on for nothing, where a view of a row is counted and copied.
cdef inline float* numbers_in(float[:, ::1] rows, Py_ssize_t row) noexcept nogil:
    return &rows[row, 0]

cdef inline unsigned char* bytes_in(unsigned char[:, ::1] rows, Py_ssize_t row) noexcept nogil:
    return &rows[row, 0]

cdef inline unsigned char* first_byte(unsigned char[::1] numbers) noexcept nogil:
    return &numbers[0]

cdef extern from *:
    """
    #if defined(__GNUC__)
    #define ageofciv_prefetch(address) __builtin_prefetch(address)
    #else
    #define ageofciv_prefetch(address)
    #endif
    """
    void ageofciv_prefetch(const void* address) noexcept nogil
    # A tuple never changes, so its items can be borrowed without the GIL.
    void* item_of "PyTuple_GET_ITEM"(void* items, Py_ssize_t nth) noexcept nogil

cdef inline void visit(Stepper stepper, Py_ssize_t number) noexcept nogil:
    stepper.obey(<Row>item_of(<void*>stepper.rows, number), number)

cdef inline void prefetch_span(const char* line, const char* end) noexcept nogil:
    while line < end:
        ageofciv_prefetch(line)
        line += 64

cdef inline void prefetch(Stepper stepper, Py_ssize_t number, Py_ssize_t end) noexcept nogil:
    cdef void* row
    if number + 2 < end:
        ageofciv_prefetch(item_of(<void*>stepper.rows, number + 2))
    if number + 1 < end:
        row = item_of(<void*>stepper.rows, number + 1)
        ageofciv_prefetch(<void*>(<Row>row).record)
        # Few moves read what follows these tokens.
        prefetch_span(<char*><void*>(<Row>row).state, <char*>(<Row>row).state.due_tokens)
