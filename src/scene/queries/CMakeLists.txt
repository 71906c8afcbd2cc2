target_sources(southpaw PRIVATE
  box_tree.c branch.c collision.c distance.c footing.c index.c mover.c pick.c probe.c query.c slide.c
  sweep.c tree.c)
