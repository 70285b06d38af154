import { expect, test } from 'vitest';
import { isPublicAddress, parseEndpoint } from './proxy.js';

// These tests open no connections; test/agents/network.offline.ts runs the proxy.

test.each([
  ...['127.0.0.1', '127.8.8.8', '0.0.0.0', '10.1.2.3', '172.16.0.1', '192.168.1.1'],
  ...['169.254.1.1', '100.64.0.1', '::1', '::', 'fe80::1', 'fd00::1', '::ffff:127.0.0.1'],
])('%s is not public', (address) => {
  expect(isPublicAddress(address)).toBe(false);
});

test.each(['160.79.104.10', '2607:6bc0::10'])('%s is public', (address) => {
  expect(isPublicAddress(address)).toBe(true);
});

test('parseEndpoint returns the host and port, and rejects a URL without http(s)', () => {
  expect(parseEndpoint('https://LLM.example/v1')).toEqual({ host: 'llm.example', port: 443 });
  expect(parseEndpoint('http://[::1]:4000')).toEqual({ host: '::1', port: 4000 });
  expect(() => parseEndpoint('localhost:4000')).toThrow(/must start with http/);
});
