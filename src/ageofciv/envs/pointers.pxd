# A pointer is passed on for nothing, where a view of a row is counted and copied.
cdef inline float* numbers_in(float[:, ::1] rows, Py_ssize_t row) noexcept nogil:
    return &rows[row, 0]

cdef inline unsigned char* bytes_in(unsigned char[:, ::1] rows, Py_ssize_t row) noexcept nogil:
    return &rows[row, 0]

cdef inline unsigned char* first_byte(unsigned char[::1] numbers) noexcept nogil:
    return &numbers[0]

# GCC deletes a call that only prefetches, as having no effect, unless it holds some assembly too.
cdef extern from *:
    """
    #if defined(__GNUC__)
    #define ageofciv_prefetch(address) do { __builtin_prefetch(address); __asm__(""); } while (0)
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

# These are the parts of a position that most moves read.
cdef inline void prefetch_state(State s) noexcept nogil:
    prefetch_span(<char*><void*>s, <char*>s.due_tokens)
    prefetch_span(<char*>s.held_key, <char*>(s.holders + s.players * TRAITS))
    ageofciv_prefetch(s.available)

cdef inline void prefetch(Stepper stepper, Py_ssize_t number, Py_ssize_t end) noexcept nogil:
    cdef void* row
    if number + 3 < end:
        row = item_of(<void*>stepper.rows, number + 3)
        prefetch_span(<char*>row, <char*>row + 65)
    if number + 2 < end:
        ageofciv_prefetch(<void*>(<Row>item_of(<void*>stepper.rows, number + 2)).record)
        ageofciv_prefetch(<void*>(<Row>item_of(<void*>stepper.rows, number + 2)).state)
    if number + 1 < end:
        row = item_of(<void*>stepper.rows, number + 1)
        ageofciv_prefetch(&(<Row>row).record.moves[(<Row>row).record.count])
        prefetch_state((<Row>row).state)
