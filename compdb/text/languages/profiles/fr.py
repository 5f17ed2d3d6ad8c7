from compdb.text.languages.base import Genders, Lookup, Profile, singulars_of, words
from compdb.text.languages.citation import romance
from compdb.text.languages.clues import Clues

_PLURALS = (("aux", "al"), ("aux", "ail"), ("s", ""), ("x", ""))
_NOUNS = {"fils": "fil"}  # in a manual, wires and not a son
_INVARIABLE = {
    "les", "des", "aux", "ces", "ses", "mes", "tes", "nos", "vos", "ils", "elles", "pas", "plus",
    "sous", "vers", "dans", "sans", "mais", "très", "puis", "lors", "alors", "après", "dès",
    "temps", "pays", "bras", "corps", "poids", "fois", "cours", "mois", "prix", "choix", "flux",
    "taux",
}  # fmt: skip


def _lemma(word: str, lookup: Lookup) -> str:
    if len(word) < 4 or word in _INVARIABLE:
        return word
    known, singulars = _NOUNS.get(word) or lookup(word), singulars_of(word, _PLURALS)
    if singulars and known != word:
        listed = [known] if known in singulars else [one for one in singulars if lookup(one)]
        word = listed[0] if listed else word.removesuffix("s")
    if word.endswith("ée") and (lookup(word) or "").endswith("er"):
        return word[:-1]
    masculine = lookup(word) if word.endswith("e") else None
    is_agreement = masculine and len(masculine) < len(word) and masculine[:3] == word[:3]
    return masculine if masculine and is_agreement else word


_CLUES = Clues(
    naming=words("appelé appelle appellent baptisé dénommé dit nomme nommé terme"),
    widgets=words("bouton case dialogue fenêtre icône menu onglet panneau sous-menu volet"),
    widget_first=True,
    clicking=words("appuyez choisir choisissez cliquant cliquer cliquez sélectionner sélectionnez"),
    links=(words("de d'"), words("à en"), words("du des")),
    vectors="fr_core_news_md",
    examples={
        "vague_modifier": """
            autre même différent divers plusieurs certain tel nombreux propre nouveau ancien bon
            meilleur mauvais grand petit gros important principal majeur significatif pertinent
            approprié adéquat suffisant nécessaire possible disponible particulier spécifique donné
            suivant précédent prochain dernier premier deuxième troisième supplémentaire similaire
            entier global général commun typique habituel simple facile difficile clair évident
            récent existant futur présent actuel respectif correspondant considérable élevé faible
            fort accru utile seul essentiel excellent parfait réel vrai léger requis souhaité
            proposé concerné lié utilisé visé prévu susmentionné intéressant éventuel multiple
            distinct correct incorrect ultérieur restant quelconque
        """,
        "vague_noun": """
            chose façon manière cas exemple genre sorte type nombre quantité partie aspect fait
            raison but résultat utilisation usage besoin question problème idée point vue base égard
            cadre contexte mesure gamme variété majorité reste importance possibilité occasion
            différence avantage inconvénient approche situation circonstance effet augmentation
            diminution changement manque présence absence rôle terme fin début détail information
            aperçu résumé attention compte lieu moyen objectif effort choix option amélioration
            comparaison développement expérience niveau valeur taille qualité gens personne ensemble
            matière sein part plupart suite fois nécessité
        """,
        "document": """
            figure fig tableau chapitre section paragraphe page annexe article note référence volume
            édition auteur rapport thèse étude livre revue conférence introduction conclusion
            préface schéma illustration image graphique équation liste titre alinéa
        """,
        "time": """
            année an mois semaine jour heure minute aujourd'hui hier décennie siècle janvier février
            avril juin juillet août septembre octobre novembre décembre lundi vendredi dimanche
            matin soir date moment
        """,
        "place": """
            france allemagne espagne italie canada chine japon inde brésil australie suède pologne
            mexique europe asie afrique amérique londres paris berlin rome lyon bretagne québec
            européen américain français allemand britannique chinois espagnol italien belge suédois
            russe africain pays ville
        """,
        "name": """
            jean pierre david michel marie anne jacques robert dupont durand lefebvre moreau smith
            schmidt martin thomas sophie richard bernard microsoft sony toyota ibm renault sarl
            université institut
        """,
        "plain_verb": """
            faire prendre donner obtenir montrer voir trouver savoir penser vouloir sembler devenir
            fournir inclure considérer décrire suivre permettre exiger assurer atteindre rester
            apparaître essayer aider garder commencer continuer mentionner expliquer dépendre
            contenir pris montré vu trouvé fourni considéré décrit obtenu permettant faisant permet
            montre présenté réalisé effectué mis
        """,
        "formal": """
            analyse évaluation application établissement création réalisation contribution
            description définition explication discussion identification préparation sélection
            détermination indication observation interprétation recommandation exigence activité
            stratégie initiative priorité principe concept critère facteur élément caractéristique
            perspective conséquence impact influence tendance complexité disponibilité
        """,
        "classifying": """
            hydraulique pneumatique thermique magnétique optique acoustique moléculaire cellulaire
            rénal pulmonaire artériel spinal neuronal numérique binaire linéaire orthogonal
            nucléaire atomique organique aqueux fiscal monétaire statutaire contractuel municipal
            maritime agricole sismique volcanique orbital syntaxique harmonique ferreux coaxial
            centrifuge viral bactérien spectral
        """,
        "passing": """
            actuel courant sélectionné spécifié choisi modifié changé créé généré installé chargé
            enregistré stocké ouvert fermé ajouté supprimé affiché indiqué défini configuré activé
            désactivé saisi reçu associé connecté manquant inconnu invalide valide vide original
            final initial temporaire spécial standard normal ordinaire avancé optionnel facultatif
            personnalisé distant local externe interne gauche droit supérieur inférieur rouge vert
            bleu jaune blanc noir long court haut bas complet partiel exact maximal minimal total
            moyen endommagé usé sale défectueux moderne
        """,
        "generic": """
            option paramètre réglage commande fonction fonctionnalité méthode mode opération
            processus procédure étape action tâche élément entrée objet nom fichier donnée programme
            application logiciel outil système version configuration information message erreur
            avertissement état propriété attribut argument champ format sortie contenu texte ligne
            zone position emplacement direction côté comportement utilisateur
        """,
        "widget": """
            bouton menu sous-menu dialogue boîte fenêtre onglet volet panneau barre icône case
            curseur écran page vue assistant infobulle
        """,
    },
)

PROFILE = Profile(
    "fr",
    "French",
    pipeline="fr_core_news_md",
    function_words=words(
        "a à afin ainsi après au aucun aussi autre aux avant avec ce cela ces cet cette chaque "
        "comme dans de depuis des doit doivent donc dont du elle elles en entre est et été être "
        "il ils jamais je la le les leur leurs lors lorsque ma mais me même ne ni non nous on "
        "ont ou où par pas pendant peut peuvent plus pour puis que qui sa sans se ses si son "
        "sont sous sur tous tout toute toutes très un une vers vos votre vous y"
    ),
    is_western=True,
    conjunctions=words("et ou"),
    elision=r"(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|quoiqu)['\u2019]",
    inflects_every_part=True,
    plural_endings=_PLURALS,
    lemma=_lemma,
    head_first=True,
    stop_words=words(
        "c d j l m n qu s t jusqu lorsqu puisqu celle celles celui ceux ci ici laquelle lequel "
        "quand sera seront"
    ),
    inflections=words("e es s x"),
    stem_changes=(
        ("ai?l$", "au"),
        ("aux$", "al"),
        ("f$", "v"),
        ("v$", "f"),
        ("eux$", "eus"),
        ("([lnts])$", r"\1\1"),
        (r"(.)\1$", r"\1"),
        ("eau$", "ell"),
        ("c$", "qu"),
    ),
    genders=Genders("", "e", "es", "ement"),
    adjective="és?|ifs?|eux",
    infinitive="(?<!i)er|(?<=[fp]i)er|(?<!o)ir|(?:(?<=d)|(?<=ui)|(?<=tt))re",
    derivations=words("age ation ement er ez ion"),
    participles=words("ant e ee i ie u ue"),
    linking_words=words("a au aux d de des du en l la le les un une"),
    cite=romance.cite_french,
    clues=_CLUES,
)
