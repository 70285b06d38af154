import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { choice, code, date, flag, money, note, number, optional, person, ref, text } = field;

export const localisation: Area = {
  name: 'localisation',
  about: 'Making the product read well in other languages.',
  entities: [
    defineCatalogue('target language', 'A language that we publish in.', {
      name: text('Brazilian Portuguese', 'Japanese', 'Canadian French', 'Arabic'),
      coverage: number(10, 100, 'percent'),
      rightToLeft: flag,
    }),
    defineCatalogue('source phrase', 'A piece of English that appears in the product.', {
      wording: text('Save changes', 'Nothing here yet', 'Try again'),
      whereShown: note(
        'Button at the foot of every form',
        'Shown when a list is empty',
        'Link under a failed upload',
      ),
      maxLength: optional(number(8, 80, 'characters')),
    }),
    defineCatalogue('translator', 'Someone who translates into their own language.', {
      fullName: person,
      targetLanguageId: ref('target language'),
      hourlyRate: money(25, 80),
      dailyWords: number(1000, 3500, 'words'),
    }),
    defineWorkflow(
      'translation',
      'One phrase in one language.',
      {
        wording: text('Salvar alterações', 'Rien pour le moment', 'Erneut versuchen'),
        sourcePhraseId: ref('source phrase'),
        targetLanguageId: ref('target language'),
        machineDrafted: flag,
      },
      {
        review: ['suggested', 'stale', 'approved'],
        reject: ['suggested', 'rejected'],
        outdate: ['approved', 'stale'],
      },
    ),
    defineWorkflow(
      'translation batch',
      'Phrases that are sent out together.',
      {
        batchNumber: code('TB'),
        translatorId: ref('translator'),
        wordCount: number(50, 12000, 'words'),
        dueOn: date,
        rush: flag,
      },
      {
        send: ['assembling', 'with-translator'],
        deliver: ['with-translator', 'delivered'],
        bounce: ['delivered', 'with-translator'],
        merge: ['delivered', 'merged'],
      },
    ),
    defineCatalogue('glossary term', 'A word that must always be put the same way.', {
      term: text('Workspace', 'Credit', 'Owner'),
      guidance: note(
        'The account, never a physical desk',
        'Money off, not praise',
        'The person who pays',
      ),
      leaveInEnglish: flag,
    }),
    defineLedger('word allowance', 'Words that are budgeted for a language, and ordered.', {
      project: text('Yearly budget', 'Help centre refresh', 'Autumn release'),
      targetLanguageId: ref('target language'),
      words: number(100, 40000, 'words'),
    }),
    defineAllocator('proofreading slot', 'A translator reads the product on screen.', {
      section: text('Sign-up and billing', 'Mobile screens', 'Emails'),
      translatorId: ref('translator'),
      screens: number(5, 90, 'screens'),
    }),
    defineWorkflow(
      'wording defect',
      'Text that is wrong, or does not fit.',
      {
        screen: text('Plan picker', 'Receipt email', 'Side menu'),
        targetLanguageId: ref('target language'),
        flaw: choice('cut-off', 'mistranslated', 'untranslated', 'wrong-tone'),
      },
      {
        confirm: ['reported', 'confirmed'],
        correct: ['confirmed', 'corrected'],
        dismiss: ['reported', 'as-intended'],
      },
    ),
    defineWorkflow(
      'market launch',
      'Opens the product in another country.',
      {
        country: text('Brazil', 'South Korea', 'Poland'),
        lead: person,
        budget: money(10000, 200000),
        launchOn: date,
      },
      {
        prepare: ['assessing', 'preparing'],
        preview: ['preparing', 'soft-launch'],
        launch: ['soft-launch', 'launched'],
        shelve: ['assessing', 'preparing', 'shelved'],
      },
    ),
  ],
};
