// Real models, which are not in the repository. SPALL_ASSETS names their folder.
import { existsSync } from 'node:fs';

export const ASSETS =
  process.env.SPALL_ASSETS && existsSync(process.env.SPALL_ASSETS) ? process.env.SPALL_ASSETS : undefined;

if (!ASSETS) console.warn('Tests on real models were skipped: SPALL_ASSETS does not name their folder.');
