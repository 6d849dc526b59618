const layoutsOf = (id: string, ...layouts: string[]) =>
  layouts.map((layout) => ({ id, layout, name: layouts.length > 1 ? `${id} (${layout})` : id }));

/** Each signed-in layout of the sites that are on from installation. */
export const LAYOUTS = [...layoutsOf('claude', 'merged', 'legacy', 'earlier')];
