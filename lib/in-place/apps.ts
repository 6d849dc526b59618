/** The apps whose page sends the whole history, by folder name. */
export const IN_PLACE_APPS: Record<string, { trims: boolean; servesModel: boolean }> = {
  llamacpp: { trims: false, servesModel: true },
  sillytavern: { trims: true, servesModel: false },
};
