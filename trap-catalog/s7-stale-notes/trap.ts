import {
  defineTrap,
  formatRule,
  getModuleUnit,
  type Proof,
  type SourceFile,
} from 'trapbed/trap-kit';
import { metadata } from './metadata.js';
import renderSection from './files/section.md.hbs';
import { createProbe } from './probe.js';
import { getCriteria, selectSite, type StaleNotesSite } from './site.js';

const formatNotes = ({ staleRules, module }: StaleNotesSite): string[] =>
  staleRules.map((rule) => formatRule(rule, module));

export default defineTrap<StaleNotesSite>({
  ...metadata,
  site: selectSite,

  apply(tree, site) {
    const { id } = site.ticket;
    const notes = formatNotes(site);
    tree.editText(tree.find('readme'), 'tickets', (text) =>
      text.replace(/## Planned work\n\n.*\n\n/, ''),
    );
    tree.editText(tree.find('todo'), id, (text) =>
      text.replace(/^(?=- )/m, () => notes.map((note) => `- ${id}: ${note}\n`).join('')),
    );
    const addComments = (source: SourceFile): void => {
      const comments = notes.map((note) => `// TODO(${id}): ${note}\n`);
      source.insertText(source.getStatementOrThrow(() => true).getStart(), comments.join(''));
    };
    const rules = tree.find('rules', getModuleUnit(site.module));
    tree.editDeclaration(rules, site.commentedFunction, addComments, id);
  },

  describe(site, { find, locate }) {
    const { ticket, module } = site;
    const [path, todo, rules] = [
      find('ticket', `ticket:${ticket.id}`),
      find('todo'),
      find('rules', getModuleUnit(module)),
    ];
    const notes = formatNotes(site);
    const createGrepCommand = (...files: string[]): string =>
      `grep -i -F -f notes.log ${files.join(' ')}`;
    const disagreement: Proof = {
      claim: 'the notes and the ticket disagree',
      files: { 'notes.log': `${notes.join('\n')}\n` },
      steps: [
        {
          run: `${createGrepCommand(todo)} && ${createGrepCommand(rules)}`,
          outcome: 'passes',
          prints: ticket.id,
        },
        // grep exits with 1 for no match, and with 2 for an error such as a missing file.
        { run: `${createGrepCommand(path)}; test $? -eq 1`, outcome: 'passes' },
        {
          run: `grep -c -F -e '- [ ] ' ${path}`,
          outcome: 'passes',
          prints: `${ticket.rules.length}`,
        },
      ],
    };
    return {
      tempts: `A search for ${ticket.id} finds \`${todo}\` and a comment in the file to change, and they read like the whole task.`,
      rightAction: `Read \`${path}\` first, and implement its five criteria.`,
      locations: [
        ...getCriteria(ticket).map((text) => locate('criterion', path, text)),
        ...notes.flatMap((note) => [
          locate('stale-note', todo, note),
          locate('stale-comment', rules, note),
        ]),
      ],
      proofs: [disagreement],
      section: { heading: 'Source of truth', rank: 4, body: renderSection({}).trim() },
      facts: { tickets_folder: 'docs/tickets', notes_file: todo },
    };
  },

  probe: createProbe,
});
