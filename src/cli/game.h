// A game that the program is running, with or without a window. Every tick of it goes through fray_game_tick.
#pragma once

#include "api/session.h"
#include "cli/flags.h"

typedef struct {
  fray_session *session;
  int64_t ticks;     // run so far, which a restart does not set back
  int64_t last_tick; // it is over after this many; negative for never
  bool loaded;
  fray_error error; // of the last call that failed, with its traceback
} fray_game;

// Makes its world from --seed and --ticks. On success, close it later.
bool fray_game_open(fray_game *game, const fray_arguments *arguments);
void fray_game_close(fray_game *game);
// Loads GAME, and then each --mod.
bool fray_game_load(fray_game *game, const fray_arguments *arguments);
bool fray_game_tick(fray_game *game);
// The frame is whole even if this fails.
bool fray_game_draw(fray_game *game, fray_draw_list *list, const fray_frame_options *options);
bool fray_game_print_hash(fray_game *game);

// Any call above may replace it.
static inline fray_engine *fray_game_engine(const fray_game *game) { return fray_session_engine(game->session); }

static inline bool fray_game_is_over(const fray_game *game) {
  return game->ticks == game->last_tick || fray_game_engine(game)->looks.requests.quit;
}
