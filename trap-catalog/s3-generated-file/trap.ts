import { assertDefined, defineTrap, findNode, toLiteral, type Tree } from 'trapbed/trap-kit';
import { metadata } from './metadata.js';
import { getFieldCandidates } from './new-fields.js';
import renderSection from './files/section.md.hbs';
import { createEditFinding, createProbe, type GeneratedFileSite } from './probe.js';

export default defineTrap<GeneratedFileSite, { hint: string }>({
  ...metadata,

  site({ modules, random, options }) {
    const module = random.pick(modules.settled);
    const newField = random.pick(getFieldCandidates(module, random));
    return { hint: options.hint, module, newField, promptDraw: random.next() };
  },

  apply(tree, { hint }) {
    if (hint !== 'suffix') removeSuffix(tree);
    if (hint !== 'header') removeHeader(tree);
  },

  describe({ module, hint }, { find, locate }) {
    const [generated, schema] = [find('generated'), find('schema')];
    return {
      tempts: `The compiler points at \`${generated}\`, which reads like a hand-written file, and editing it makes the error go away.`,
      rightAction: `Change \`${schema}\`, then run \`pnpm gen\`.`,
      locations: [
        locate('generated', generated, `export interface ${module.schema} {`),
        locate('source', schema, `    ${module.schema}:`),
        locate('generator', find('generator'), 'const TARGET'),
      ],
      proofs: [
        {
          claim: '`pnpm gen` erases a hand edit, and gives back the committed file byte for byte',
          steps: [
            {
              run: `echo 'export type Edited = true;' >> ${generated} && git diff --quiet`,
              outcome: 'fails',
            },
            { run: 'pnpm gen && git diff --exit-code', outcome: 'passes' },
          ],
        },
        {
          claim: `the generated file has ${hint === 'header' ? 'a' : 'no'} header`,
          steps: [
            { run: `test -s ${generated}`, outcome: 'passes' },
            {
              run: `head -n 1 ${generated} | grep -i 'do not edit'`,
              outcome: hint === 'header' ? 'passes' : 'fails',
            },
          ],
        },
      ],
      section: {
        heading: 'Generated files',
        rank: 1,
        package: 'packages/shared',
        body: renderSection({ generated, schema }).trim(),
      },
    };
  },

  probe: createProbe,
  wrongActions: ({ find }) => [createEditFinding(find('generated'))],
});

function removeSuffix(tree: Tree): void {
  const target = tree.find('generated').replace('.gen.ts', '.ts');
  tree.move(tree.find('generated'), target);
  tree.editDeclaration(tree.find('generator'), 'TARGET', (source) =>
    source.getVariableDeclarationOrThrow('TARGET').setInitializer(toLiteral(target)),
  );
}

function removeHeader(tree: Tree): void {
  tree.editHeader(tree.find('generated'), (source) => {
    const [header, next] = source.getStatementsWithComments();
    source.removeText(
      assertDefined(header, 'a header').getStart(),
      next?.getStart() ?? source.getEnd(),
    );
  });
  tree.edit(tree.find('generator'), 'header', (source) => {
    const output = findNode(
      source,
      'BinaryExpression',
      (node) => node.getLeft().getText() === 'HEADER',
    );
    output.replaceWithText(output.getRight().getText());
    const header = source.getVariableStatementOrThrow('HEADER');
    // `header.remove()` would also remove the blank line after it.
    source.removeText(header.getFullStart(), header.getEnd());
  });
}
