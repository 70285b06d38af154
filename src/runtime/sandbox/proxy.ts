import { lookup } from 'node:dns/promises';
import type { LookupFunction, Server, Socket } from 'node:net';
import { networkInterfaces } from 'node:os';
import ipaddr from 'ipaddr.js';
import { type PrepareRequestFunctionResult, RequestError, Server as Proxy } from 'proxy-chain';
import { getProxyForUrl } from 'proxy-from-env';
import { InputError } from '../../util/errors.js';

export interface HostAndPort {
  host: string;
  port: number;
}

export function parseEndpoint(baseUrl: string): HostAndPort {
  const url = URL.parse(baseUrl);
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:')
    throw new InputError(`The base URL "${baseUrl}" must start with http:// or https://.`);
  const port = Number(url.port || (url.protocol === 'https:' ? 443 : 80));
  return { host: url.hostname.replace(/^\[|\]$/g, ''), port };
}

/** Whether `address` is a public unicast address that no local interface has. */
export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  const interfaces = Object.values(networkInterfaces()).flat();
  const isLocal = interfaces.some((entry) => entry?.address === parsed.toString());
  return parsed.range() === 'unicast' && !isLocal;
}

/** proxy-chain drops connections with no remote address, and a unix socket has none. */
class UnixSocketProxy extends Proxy {
  override onConnection(socket: Socket): void {
    super.onConnection(Object.defineProperty(socket, 'remoteAddress', { value: 'unix' }));
  }
}

/** Creates a proxy to public hosts and `allowed`, through the user's proxy if set. Call `listen`. */
export function createProxy(allowed: HostAndPort[]): Server {
  return new UnixSocketProxy({
    prepareRequestFunction: ({ hostname, port, isHttp }) =>
      routeRequest(`${isHttp ? 'http' : 'https'}://${hostname}:${port}`, allowed),
  }).server;
}

async function routeRequest(
  url: string,
  allowed: HostAndPort[],
): Promise<PrepareRequestFunctionResult> {
  const { host, port } = parseEndpoint(url);
  const upstreamProxyUrl = getProxyForUrl(url) || undefined;
  if (allowed.some((entry) => entry.host === host && entry.port === port))
    return { upstreamProxyUrl };
  const addresses = await lookup(host, { all: true }).catch(() => []);
  const isPublic = addresses.every(({ address }) => isPublicAddress(address));
  if (!isPublic || /(^|\.)localhost\.?$/.test(host))
    throw new RequestError(`${host} is not a public host.`, 403);
  // Behind a corporate proxy, often only that proxy can resolve public names.
  if (upstreamProxyUrl) return { upstreamProxyUrl };
  const [first] = addresses;
  if (!first) throw new RequestError(`${host} was not found.`, 502);
  // Always resolves to the validated addresses, which prevents DNS rebinding.
  const dnsLookup: LookupFunction = (_host, { all }, done) =>
    all ? done(null, addresses) : done(null, first.address, first.family);
  return { dnsLookup } as PrepareRequestFunctionResult;
}
