// Runs inside the sandbox: forwards loopback ports to unix sockets, then starts the command.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { constants } from 'node:os';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream';

const socketDir = dirname(process.argv[1]);
const [program, ...args] = process.argv.slice(2);
// Agents run `pkill node` to stop a watcher, which must not kill the relay.
process.title = 'net-relay';

const listening = readdirSync(socketDir)
  .filter((name) => name.endsWith('.sock'))
  .map((name) => {
    const [host, port] = name.slice(0, -'.sock'.length).split('_');
    const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
      const upstream = connect({ path: `${socketDir}/${name}`, allowHalfOpen: true });
      pipeline(client, upstream, client, () => {});
    });
    return once(server.listen(Number(port), host), 'listening');
  });

await Promise.all(listening);
spawn(program, args, { stdio: 'inherit' }).on('exit', (code, signal) =>
  process.exit(code ?? 128 + constants.signals[signal]),
);
