// A rigid-body engine playing the horde scene, with a body for each actor. module.c offers each one to Lua.
#pragma once

// Each tick an actor's velocity goes this far towards the one that it wants. Setting it outright makes a crowd boil.
#define PEER_EASING 0.1

typedef struct {
  void *(*create)(int actors, double radius, double speed); // NULL when memory runs out
  void (*add_wall)(void *self, double x, double y, double width, double height);
  void (*add_actor)(void *self, double x, double y, double mass);
  void (*step)(void *self, double target_x, double target_y);
  void (*position)(void *self, int actor, double *x, double *y);
  void (*destroy)(void *self);
} peer;

extern const peer chipmunk_peer, box2d_peer;
