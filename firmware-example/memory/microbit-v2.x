/* nRF52833 */
MEMORY { FLASH : ORIGIN = 0x00000000, LENGTH = 512K }
_chip_ram_size = 128K;
_stack_size = 3K;
