/** Games rely on these names. */
export const STAT_GROUPS =
  'fracture structure stress debris breakables fences contacts glass feedback dents collision dirt tires wheels voxels net view'.split(
    ' ',
  );
