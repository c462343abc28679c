/* STM32F401RE */
MEMORY { FLASH : ORIGIN = 0x08000000, LENGTH = 512K }
_chip_ram_size = 96K;
_stack_size = 3K;
