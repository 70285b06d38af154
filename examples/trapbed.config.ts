import type { Config } from 'trapbed';
import bikeShare from './domains/bike-share.js';
import deprecatedHelper from './traps/deprecated-helper.js';
import editedMigration from './traps/edited-migration.js';

export default {
  traps: [editedMigration, deprecatedHelper],
  domains: [bikeShare],
} satisfies Config;
