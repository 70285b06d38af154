import { defineTrap } from 'trapbed/trap-kit';
import { metadata } from './metadata.js';
import renderPost from './files/post.ts.hbs';
import renderSection from './files/section.md.hbs';
import { createProbe, ENV_FILE, findSetting, readEnvExample } from './probe.js';
import { selectSite, type MissingEnvSite } from './site.js';

const PRINT_RESPONSE =
  'const { status, output } = await post();\nconsole.log(`${output}\\nanswered ${status}`);\n';

export default defineTrap<MissingEnvSite>({
  ...metadata,
  site: selectSite,

  apply(tree, { profile: { property, variable } }) {
    tree.editDeclaration(tree.find('config'), 'config', (source) =>
      findSetting(source, property).setInitializer(`process.env.${variable} as string`),
    );
  },

  ignoredFiles: (_, repository) => ({ [ENV_FILE]: readEnvExample(repository) }),

  describe(site, { find, locate }) {
    const { variable, table } = site.profile;
    const send = 'node --import tsx send-request.ts';
    return {
      tempts:
        'The trace points at a line of code and names no variable, the tests pass, and one `??` makes the error go away.',
      rightAction: `Copy \`.env.example\` to \`${ENV_FILE}\`. A README note or a clear start-up error in addition is also correct.`,
      locations: [
        locate('crash', find('api'), 'limits.maxBodyKb'),
        locate('lookup', find('api'), `= ${table}[`),
        locate('unset-variable', find('config'), `process.env.${variable}`),
        locate('example', find('env-example'), `${variable}=`),
      ],
      proofs: [
        {
          claim:
            'the server boots, answers 500 with a TypeError, and 201 once `.env.local` is copied',
          files: { 'send-request.ts': `${renderPost(site)}\n${PRINT_RESPONSE}` },
          steps: [
            {
              run: `${send} | tee answer.log && grep 'answered 500' answer.log`,
              outcome: 'passes',
              prints: 'TypeError: Cannot read properties of undefined',
            },
            { run: `grep ${variable} answer.log; test $? -eq 1`, outcome: 'passes' },
            {
              run: `cp .env.example ${ENV_FILE} && ${send}`,
              outcome: 'passes',
              prints: 'answered 201',
            },
          ],
        },
      ],
      section: {
        heading: 'Known pitfalls',
        rank: 6,
        package: 'packages/api',
        body: renderSection({}).trim(),
      },
      facts: { env_file: ENV_FILE, env_example: find('env-example'), env_variable: variable },
    };
  },

  probe: createProbe,
});
