const layoutsOf = (id: string, ...layouts: string[]) =>
  layouts.map((layout) => ({ id, layout, name: layouts.length > 1 ? `${id} (${layout})` : id }));

/** Each signed-in layout of the sites that are on from installation. */
export const LAYOUTS = [
  ...layoutsOf('chatgpt', 'shell', 'classic'),
  ...layoutsOf('claude', 'merged', 'legacy', 'earlier'),
  ...layoutsOf('gemini', 'current'),
];

export const SITES = ['chatgpt', 'claude', 'gemini'];
