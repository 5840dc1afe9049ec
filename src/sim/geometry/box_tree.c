#include "sim/geometry/box_tree.h"

static double girth(fray_box box) { return box.right - box.left + box.bottom - box.top; }

static uint32_t take_node(fray_box_tree *tree) {
  uint32_t node = tree->spare;
  if (!node) return (uint32_t)tree->nodes.count++;
  tree->spare = tree->nodes.items[node].parent;
  return node;
}

static void give_back(fray_box_tree *tree, uint32_t node) {
  tree->nodes.items[node].parent = tree->spare;
  tree->spare = node;
}

static void adopt(fray_tree_node *nodes, uint32_t parent, uint32_t first, uint32_t second) {
  uint32_t height = nodes[first].height > nodes[second].height ? nodes[first].height : nodes[second].height;
  nodes[parent] = (fray_tree_node){
      fray_box_union(nodes[first].box, nodes[second].box), nodes[parent].parent, {first, second}, height + 1};
  nodes[first].parent = nodes[second].parent = parent;
}

// Hangs `replacement` where `old` hangs.
static void replace(fray_box_tree *tree, uint32_t old, uint32_t replacement) {
  fray_tree_node *nodes = tree->nodes.items;
  uint32_t parent = nodes[old].parent;
  nodes[replacement].parent = parent;
  *(parent ? &nodes[parent].children[nodes[parent].children[1] == old] : &tree->root) = replacement;
}

// Evens the heights of a node's children by pairing the short one with a child of the tall one.
static void rebalance(fray_tree_node *nodes, uint32_t node) {
  const uint32_t *children = nodes[node].children;
  bool side = nodes[children[1]].height > nodes[children[0]].height;
  uint32_t tall = children[side], low = children[!side];
  if (nodes[tall].height > nodes[low].height + 1) {
    uint32_t a = nodes[tall].children[0], b = nodes[tall].children[1];
    bool a_sinks = nodes[a].height != nodes[b].height ? nodes[a].height < nodes[b].height
                                                      : girth(fray_box_union(nodes[a].box, nodes[low].box)) <
                                                            girth(fray_box_union(nodes[b].box, nodes[low].box));
    adopt(nodes, tall, low, a_sinks ? a : b);
    low = a_sinks ? b : a;
  }
  adopt(nodes, node, low, tall);
}

static void refit_from(fray_tree_node *nodes, uint32_t node) {
  for (; node; node = nodes[node].parent) rebalance(nodes, node);
}

// Growth decides. Among children that need not grow, the one with the nearer centre wins.
static double cost_of_joining(const fray_tree_node *node, fray_box box) {
  fray_vector apart = fray_vector_subtract(fray_box_centre(node->box), fray_box_centre(box));
  return girth(fray_box_union(node->box, box)) - girth(node->box) + (fabs(apart.x) + fabs(apart.y)) / 8;
}

static uint32_t best_sibling(const fray_box_tree *tree, fray_box box) {
  const fray_tree_node *nodes = tree->nodes.items;
  uint32_t node = tree->root;
  while (nodes[node].height > 0) {
    const uint32_t *children = nodes[node].children;
    node = children[cost_of_joining(&nodes[children[1]], box) < cost_of_joining(&nodes[children[0]], box)];
  }
  return node;
}

uint32_t fray_box_tree_insert(const fray_allocator *allocator, fray_box_tree *tree, fray_box box, uint32_t item) {
  if (!fray_array_reserve(allocator, &tree->nodes, tree->nodes.count + 3)) return 0;
  if (tree->nodes.count == 0) tree->nodes.count = 1;
  fray_tree_node *nodes = tree->nodes.items;
  uint32_t leaf = take_node(tree);
  nodes[leaf] = (fray_tree_node){.box = box, .children = {item}};
  if (!tree->root) return tree->root = leaf;
  uint32_t sibling = best_sibling(tree, box), parent = take_node(tree);
  replace(tree, sibling, parent);
  adopt(nodes, parent, sibling, leaf);
  refit_from(nodes, nodes[parent].parent);
  return leaf;
}

void fray_box_tree_remove(fray_box_tree *tree, uint32_t leaf) {
  fray_tree_node *nodes = tree->nodes.items;
  uint32_t parent = nodes[leaf].parent;
  give_back(tree, leaf);
  if (!parent) {
    tree->root = 0;
    return;
  }
  uint32_t sibling = nodes[parent].children[nodes[parent].children[0] == leaf];
  replace(tree, parent, sibling);
  give_back(tree, parent);
  refit_from(nodes, nodes[sibling].parent);
}

void fray_tree_search_box(fray_tree_search *search, const fray_box_tree *tree, fray_box box) {
  search->nodes = tree->nodes.items;
  search->box = box;
  search->has_path = false;
  search->stack[0] = tree->root;
  search->depth = tree->root ? 1 : 0;
}

void fray_tree_search_path(fray_tree_search *search, const fray_box_tree *tree, fray_vector from, fray_vector step,
                           double radius) {
  fray_tree_search_box(search, tree, fray_box_grown(fray_box_between(from, fray_vector_add(from, step)), radius));
  search->has_path = true;
  search->from = from;
  search->step = step;
  search->radius = radius;
  search->limit = 1;
}

static bool is_wanted(const fray_tree_search *search, fray_box box) {
  if (!fray_box_overlaps(box, search->box)) return false;
  if (!search->has_path) return true;
  fray_stretch inside = fray_box_clip(fray_box_grown(box, search->radius), search->from, search->step);
  return inside.enter <= fray_lesser(inside.leave, search->limit);
}

// Taking the child that a path reaches first lowers the limit soonest.
static bool second_comes_first(const fray_tree_search *search, const uint32_t *children) {
  if (!search->has_path) return false;
  fray_vector apart = fray_vector_subtract(fray_box_centre(search->nodes[children[1]].box),
                                           fray_box_centre(search->nodes[children[0]].box));
  return fray_vector_dot(apart, search->step) < 0;
}

bool fray_tree_search_next(fray_tree_search *search, uint32_t *item) {
  while (search->depth > 0) {
    const fray_tree_node *node = &search->nodes[search->stack[--search->depth]];
    if (!is_wanted(search, node->box)) continue;
    if (node->height == 0) {
      *item = node->children[0];
      return true;
    }
    bool first = second_comes_first(search, node->children);
    search->stack[search->depth++] = node->children[!first];
    search->stack[search->depth++] = node->children[first];
  }
  return false;
}
