// What the window offers besides the game.
#include "cli/player.h"

static bool is_press(const SDL_Event *event, SDL_Keycode key) {
  return event->type == SDL_KEYDOWN && !event->key.repeat && event->key.keysym.sym == key;
}

static bool take_window_event(fray_player *player, const SDL_Event *event) {
  if (event->type == SDL_QUIT) {
    player->closing = true;
  } else if (is_press(event, SDLK_F3)) {
    player->frame.debug = !player->frame.debug;
  } else if (is_press(event, SDLK_F11) || (is_press(event, SDLK_RETURN) && event->key.keysym.mod & KMOD_ALT)) {
    fray_window_toggle_fullscreen(player->window);
  } else {
    return false;
  }
  return true;
}

// Releases still reach the game, or a key that was held when the error came would stay down.
static bool take_problem_event(fray_player *player, const SDL_Event *event) {
  if (!player->problem.shown) return false;
  if (is_press(event, SDLK_ESCAPE)) player->closing = true;
  if (is_press(event, SDLK_RETURN) && !player->problem.final) player->problem.shown = false;
  return event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN;
}

static void draw_problem(fray_player *player) { fray_problem_draw(&player->problem, &player->list); }

const fray_player_tool fray_player_tools[] = {
    {.take_event = take_window_event},
    {.take_event = take_problem_event, .draw = draw_problem},
};

const size_t fray_player_tool_count = FRAY_COUNT(fray_player_tools);
