#include "cli/console.h"

enum { KEPT_OUTPUT_BYTES = 16 << 10 };

static void insert(fray_console *console, const char *text) {
  size_t size = strcspn(text, "\r\n"), length = strlen(console->line);
  if (length + size >= sizeof console->line) return;
  memmove(console->line + console->cursor + size, console->line + console->cursor, length - console->cursor + 1);
  memcpy(console->line + console->cursor, text, size);
  console->cursor += size;
}

static void paste(fray_console *console) {
  char *text = SDL_GetClipboardText();
  if (text) insert(console, text);
  SDL_free(text);
}

static bool continues_character(char byte) { return ((unsigned char)byte & 0xc0) == 0x80; }

static size_t character_before(const fray_console *console) {
  size_t place = console->cursor;
  while (place > 0 && continues_character(console->line[--place])) continue;
  return place;
}

static size_t character_after(const fray_console *console) {
  size_t place = console->cursor;
  while (console->line[place] && continues_character(console->line[++place])) continue;
  return place;
}

static void erase(fray_console *console, size_t from, size_t to) {
  memmove(console->line + from, console->line + to, strlen(console->line + to) + 1);
  console->cursor = from;
}

static void recall(fray_console *console, size_t steps_back) {
  if (steps_back > console->history_count || steps_back > FRAY_CONSOLE_HISTORY) return;
  console->steps_back = steps_back;
  erase(console, 0, strlen(console->line));
  if (steps_back > 0) insert(console, console->history[(console->history_count - steps_back) % FRAY_CONSOLE_HISTORY]);
}

static void print(fray_console *console, const char *prefix, fray_span text) {
  fray_buffer *output = &console->output;
  if (text.size == 0) return;
  fray_buffer_print(output, "%s%.*s\n", prefix, (int)text.size, text.bytes);
  (void)fprintf(stderr, "%s%.*s\n", prefix, (int)text.size, text.bytes);
  if (output->size <= KEPT_OUTPUT_BYTES) return;
  memmove(output->bytes, output->bytes + output->size - KEPT_OUTPUT_BYTES, KEPT_OUTPUT_BYTES);
  output->size = KEPT_OUTPUT_BYTES;
}

static void submit(fray_console *console, fray_game *game, fray_entity selected) {
  if (!console->line[0]) return;
  print(console, "> ", fray_span_of(console->line));
  fray_buffer results = {console->output.allocator};
  fray_value arguments[] = {fray_text(console->line), fray_id(selected)};
  bool ran = fray_session_call_module(game->session, "fray.tools.console", arguments, 2, &results);
  fray_value list = ran ? fray_data_decode(fray_buffer_span(&results)) : fray_nil();
  fray_value text = fray_data_find(list, fray_integer(1)), changed = fray_data_find(list, fray_integer(2));
  print(console, "", text.type == FRAY_STRING ? text.span : fray_span_of(fray_session_error(game->session)));
  if (!fray_value_equal(changed, fray_boolean(false))) fray_game_note_edit(game);
  fray_buffer_free(&results);
  memcpy(console->history[console->history_count++ % FRAY_CONSOLE_HISTORY], console->line, sizeof console->line);
  recall(console, 0);
}

static void edit(fray_console *console, SDL_Keysym key) {
  if (key.sym == SDLK_v && key.mod & KMOD_CTRL) paste(console);
  switch (key.sym) {
  case SDLK_ESCAPE: console->open = false; break;
  case SDLK_BACKSPACE: erase(console, character_before(console), console->cursor); break;
  case SDLK_DELETE: erase(console, console->cursor, character_after(console)); break;
  case SDLK_LEFT: console->cursor = character_before(console); break;
  case SDLK_RIGHT: console->cursor = character_after(console); break;
  case SDLK_HOME: console->cursor = 0; break;
  case SDLK_END: console->cursor = strlen(console->line); break;
  case SDLK_UP: recall(console, console->steps_back + 1); break;
  case SDLK_DOWN: recall(console, console->steps_back - (console->steps_back > 0)); break;
  default: break;
  }
}

bool fray_console_take_event(fray_console *console, fray_game *game, fray_entity selected, const SDL_Event *event) {
  if (!console->open || (event->type != SDL_TEXTINPUT && event->type != SDL_KEYDOWN)) return false;
  if (event->type == SDL_TEXTINPUT)
    insert(console, event->text.text);
  else if (event->key.keysym.sym == SDLK_RETURN || event->key.keysym.sym == SDLK_KP_ENTER)
    submit(console, game, selected);
  else
    edit(console, event->key.keysym);
  return true;
}
