// A chain is a circular, doubly linked list whose links lie within the things that it holds. So
// adding and removing never allocate, and take constant time.
#ifndef NQ_BASE_CHAIN_H
#define NQ_BASE_CHAIN_H

#include <stdbool.h>

// A chain's head is a link too. A link that points to itself is an empty chain, or is in no chain.
typedef struct Link {
  struct Link *previous, *next;
} Link;

static inline void link_init(Link *link) { *link = (Link){link, link}; }
static inline bool is_linked(const Link *link) { return link->next != link; }

static inline void link_remove(Link *link) {
  link->previous->next = link->next;
  link->next->previous = link->previous;
  link_init(link);
}

// Moves the link to just after `place`, which is not the link itself.
static inline void link_move_after(Link *place, Link *link) {
  link_remove(link);
  *link = (Link){place, place->next};
  place->next->previous = link;
  place->next = link;
}

#endif
