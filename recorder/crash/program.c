/* Judges the programs that a rank becomes by the rules that CrashLibrary.java has for its first. */
#include <elf.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "crash.h"

/* The linker's name for this library's own header. */
extern const Elf64_Ehdr __ehdr_start __attribute__((visibility("hidden")));

#define READ(file, value, offset) (pread(file, &(value), sizeof(value), offset) == sizeof(value))

/* Of the segment of that type that holds the address, or of the first where the address is 0. */
static bool find_segment(int file, const Elf64_Ehdr *header, Elf64_Word type, Elf64_Addr address, Elf64_Phdr *found) {
  for (int i = 0; i < header->e_phnum && READ(file, *found, header->e_phoff + i * sizeof *found); i++) {
    if (found->p_type == type && (!address || address - found->p_vaddr < found->p_filesz)) return true;
  }
  return false;
}

static bool has_suitable_libraries(int file, const Elf64_Ehdr *header) {
  Elf64_Phdr dynamic, strings;
  Elf64_Dyn entry = {0};
  if (!find_segment(file, header, PT_DYNAMIC, 0, &dynamic)) return false;
  for (off_t at = dynamic.p_offset; entry.d_tag != DT_STRTAB; at += sizeof entry) {
    if (!READ(file, entry, at) || entry.d_tag == DT_NULL) return false;
  }
  if (!find_segment(file, header, PT_LOAD, entry.d_un.d_ptr, &strings)) return false;
  off_t names = entry.d_un.d_ptr - strings.p_vaddr + strings.p_offset;
  bool has_glibc = false;
  for (off_t at = dynamic.p_offset; READ(file, entry, at) && entry.d_tag != DT_NULL; at += sizeof entry) {
    char name[256] = "";
    if (entry.d_tag != DT_NEEDED || pread(file, name, sizeof name - 1, names + entry.d_un.d_val) <= 0) continue;
    if (strstr(name, "asan.") || strstr(name, "asan-") || strstr(name, "libjli") == name) return false;
    has_glibc |= strcmp(name, "libc.so.6") == 0;
  }
  return has_glibc;
}

static bool is_suitable(const char *path, bool may_be_script) {
  /* Opening a named pipe would block. */
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return false;
  char start[256] = "";
  Elf64_Ehdr header;
  bool suitable;
  if (may_be_script && pread(file, start, sizeof start - 1, 0) > 2 && strncmp(start, "#!", 2) == 0) {
    char *interpreter = start + 2 + strspn(start + 2, " \t");
    interpreter[strcspn(interpreter, " \t\n")] = '\0';
    suitable = is_suitable(interpreter, false);
  } else {
    suitable = READ(file, header, 0) && memcmp(header.e_ident, __ehdr_start.e_ident, EI_VERSION) == 0 &&
               header.e_machine == __ehdr_start.e_machine && has_suitable_libraries(file, &header);
  }
  close(file);
  return suitable;
}

bool takes_preload(const char *path) { return is_suitable(path, true); }
