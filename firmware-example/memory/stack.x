/* The stack takes the bottom of RAM, below the statics. If it overflows it runs out of RAM
 * and faults; it cannot grow into the dungeon. */
_stack_end = 0x20000000;
_stack_start = _stack_end + _stack_size;
MEMORY { RAM : ORIGIN = _stack_start, LENGTH = _chip_ram_size - _stack_size }
