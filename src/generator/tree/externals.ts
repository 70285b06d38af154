export interface ImportSource {
  /** A package name, or the path of the draft that declares it. */
  from: string;
  form: 'value' | 'type' | 'default';
}

// `type Name` is imported as a type, `default name` as the default export.
const EXPORTS_BY_PACKAGE: Record<string, string> = {
  'node:assert/strict': 'default assert',
  'node:crypto': 'createHash, createHmac, randomBytes, randomUUID, timingSafeEqual',
  'node:fs':
    'existsSync, mkdirSync, readFileSync, readdirSync, renameSync, statSync, writeFileSync',
  'node:path': 'basename, dirname, join, resolve',
  '@hono/node-server': 'serve',
  '@tanstack/react-query':
    'QueryClient, QueryClientProvider, keepPreviousData, queryOptions, useMutation, useQuery, useQueryClient',
  '@testing-library/react': 'cleanup, configure, fireEvent, render, screen, waitFor, within',
  '@vitejs/plugin-react': 'default react',
  hono: 'Hono, type Context, type MiddlewareHandler',
  react:
    'Fragment, StrictMode, createContext, useCallback, useContext, useEffect, useId, useMemo, ' +
    'useReducer, useRef, useState, type ChangeEvent, type FormEvent, type KeyboardEvent, type ReactNode',
  'react-dom/client': 'createRoot',
  'react-router':
    'BrowserRouter, Link, MemoryRouter, NavLink, Navigate, Outlet, Route, Routes, useNavigate, ' +
    'useLocation, useParams, useRoutes, useSearchParams, type RouteObject',
  vitest: 'afterEach, beforeAll, beforeEach, describe, expect, it, onTestFinished, test, vi',
  yaml: 'parse',
  zod: 'z',
};

/** What drafts may use from dependencies, by `$name`. */
export const EXTERNALS: ReadonlyMap<string, ImportSource> = new Map(
  Object.entries(EXPORTS_BY_PACKAGE).flatMap(([from, names]) =>
    names.split(', ').map((entry): [string, ImportSource] => {
      const [name = entry, form = 'value'] = entry.split(' ').reverse();
      return [name, { from, form: form as ImportSource['form'] }];
    }),
  ),
);
