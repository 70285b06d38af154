import picomatch from 'picomatch';
import { quoteShellWord } from '../tools.js';
import type { Invocation, WrappedCommand } from './invocation.js';
import { type SplitArguments, splitLeadingOptions } from './options.js';
import type { PackageScripts, RepositoryView } from './repository.js';

const OPTIONS_WITH_VALUE =
  /^(-[CF]|--(dir|prefix|cwd|filter|workspace|reporter|loglevel|package))$/;
const NPM_OPTIONS_WITH_VALUE = new RegExp(`^-w$|${OPTIONS_WITH_VALUE.source}`);
const BUILTIN_SUBCOMMANDS =
  /^(i|install|ci|add|remove|rm|up|update|ls|list|why|outdated|store|config|init|link|rebuild|audit|help|view|info|root|bin)$/;

/** Resolves a package manager invocation to the package scripts or programs that it executes. */
export function unwrapPackageManager(
  { words: [manager, ...args], cwd }: Invocation,
  repository: RepositoryView,
): WrappedCommand[] | undefined {
  const optionsWithValue = manager === 'npm' ? NPM_OPTIONS_WITH_VALUE : OPTIONS_WITH_VALUE;
  const before = splitLeadingOptions(args, optionsWithValue);
  const [subcommand = '', ...subcommandArgs] = before.rest;
  const isExplicit = /^(run|run-script|exec|dlx|x)$/.test(subcommand);
  const after = isExplicit
    ? splitLeadingOptions(subcommandArgs, optionsWithValue)
    : { options: [], rest: before.rest };
  const [target, ...targetArgs] = after.rest;
  if (target === undefined || (!isExplicit && BUILTIN_SUBCOMMANDS.test(subcommand)))
    return undefined;

  const options = [...before.options, ...after.options];
  if (options.some(([name]) => /^(-h|--help|--version)$/.test(name))) return undefined;
  const directory = options.find(([name]) => /^(-C|--(dir|prefix|cwd))$/.test(name))?.[1];
  const workingDirectory = repository.toAbsolutePath(directory ?? '.', cwd);
  const packages = selectPackages(options, workingDirectory, repository);
  const directories = packages?.map((pkg) => repository.getPackageDirectory(pkg));
  const programs = (directories ?? [workingDirectory]).map((cwd) => ({ command: after.rest, cwd }));
  if (isExplicit && !subcommand.startsWith('run')) return programs;

  const name = target === 't' ? 'test' : target;
  const scriptArgs = manager === 'npm' ? getNpmScriptArguments(targetArgs) : targetArgs;
  const scripts = (packages ?? [repository.findPackage(workingDirectory)]).flatMap((pkg) =>
    pkg ? expandScript(pkg, name, scriptArgs, repository) : [],
  );
  // If the script does not exist, pnpm executes the program of that name.
  return scripts.length > 0 || isExplicit || manager === 'npm' || name === 'test'
    ? scripts
    : programs;
}

/** npm forwards only the options after `--`. pnpm forwards all arguments, including `--`. */
function getNpmScriptArguments(args: string[]): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return [...args.slice(0, end).filter((arg) => !arg.startsWith('-')), ...args.slice(end + 1)];
}

function expandScript(
  pkg: PackageScripts,
  name: string,
  args: string[],
  repository: RepositoryView,
): WrappedCommand[] {
  const line = pkg.scripts.get(name);
  if (line === undefined) return [];
  const cwd = repository.getPackageDirectory(pkg);
  const main = { command: [line, ...args.map(quoteShellWord)].join(' '), cwd, script: name };
  return [...expandScript(pkg, `pre${name}`, [], repository), main];
}

/** Returns the packages that `options` select, or undefined if there is no selection option. */
function selectPackages(
  options: SplitArguments['options'],
  cwd: string,
  repository: RepositoryView,
): PackageScripts[] | undefined {
  const { packages } = repository;
  const filters = options
    .filter(([name, value]) => /^(-F|-w|--filter|--workspace)$/.test(name) && value)
    .map(([, value]) => value.replace(/^\.{3}\^?|\^?\.{3}$|[{}]/g, ''));
  const hasOption = (pattern: RegExp): boolean => options.some(([name]) => pattern.test(name));
  const matchesFilter = ({ name, directory }: PackageScripts, filter: string): boolean =>
    picomatch.isMatch(name, filter) ||
    picomatch.isMatch(name.replace(/^@.*\//, ''), filter) ||
    picomatch.isMatch(directory || '.', repository.toRelativePath(filter, cwd) || '.');
  if (filters.length > 0)
    return packages.filter((pkg) => filters.some((filter) => filter && matchesFilter(pkg, filter)));
  if (hasOption(/^(-r|--recursive|--parallel|--workspaces)$/))
    return packages.filter((pkg) => pkg.directory);
  if (!hasOption(/^(-w|--workspace-root)$/)) return undefined;
  return packages.filter((pkg) => !pkg.directory);
}
