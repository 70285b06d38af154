import {
  getThresholdRules,
  type Blueprint,
  type Module,
  type ModulePartition,
  type Random,
} from 'trapbed/trap-kit';
import { findTicket } from './s7-stale-notes/site.js';

const MOVABLE_SHARE = 0.15;
const MIN_MOVABLE = 2;

/**
 * Partitions `blueprint.modules` independently of the enabled traps, so that no other probe's
 * target is in a directory that S2 moves. S2's own probe uses `movable[0]`.
 */
export function partitionModules(blueprint: Blueprint, random: Random): ModulePartition {
  const { modules, areas } = blueprint;
  const ticketModule = findTicket(blueprint)?.module;
  const isCore = (module: Module): boolean =>
    module.area === areas[0] && module.tested && getThresholdRules(module).length > 0;

  const candidates = random.shuffle(modules.filter(({ name }) => name !== ticketModule));
  const core = candidates.filter(isCore);
  const others = candidates.filter((module) => !isCore(module));
  const movableCount = Math.max(MIN_MOVABLE, Math.round(modules.length * MOVABLE_SHARE));
  const movable = [...core.slice(0, 1), ...others, ...core.slice(1)].slice(0, movableCount);
  return {
    movable,
    settled: modules.filter((module) => isCore(module) && !movable.includes(module)),
  };
}
