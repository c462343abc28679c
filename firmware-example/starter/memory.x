/* The nRF51822 has 16K of RAM. The stack takes the bottom, below the statics. If it overflows, it
 * runs out of RAM and the core locks up; it cannot grow into the dungeon. */
MEMORY {
    FLASH : ORIGIN = 0x00000000, LENGTH = 256K
    STACK : ORIGIN = 0x20000000, LENGTH = 3K
    RAM : ORIGIN = 0x20000000 + 3K, LENGTH = 13K
}
_stack_end = ORIGIN(STACK);
_stack_start = ORIGIN(STACK) + LENGTH(STACK);
