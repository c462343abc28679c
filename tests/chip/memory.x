/* A program's input lies in the flash from 80K on. The test that puts it there checks that the
   program ends before. `no_panic` is only linked, so it may be larger. */
MEMORY {
    FLASH : ORIGIN = 0x00000000, LENGTH = 256K
    RAM : ORIGIN = 0x20000000, LENGTH = 128K
}
_flash_start = ORIGIN(FLASH);
_flash_end = ORIGIN(FLASH) + LENGTH(FLASH);
