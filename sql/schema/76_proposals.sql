-- Translators' proposals. One changes nothing until a reviewer accepts it.

CREATE OR REPLACE VIEW compdb.proposals AS
SELECT id, term, language, translation, comment, proposed_by, proposed_at, status, settled_by, settled_at, answer
FROM compdb_internal.term_proposals;

-- To propose the same thing again gives the proposal that is still open, with the new comment.
CREATE OR REPLACE FUNCTION compdb_internal.propose(typed text, code text, target text, remark text, who text)
RETURNS bigint LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    proposal bigint;
BEGIN
    who := compdb_internal.person(who);
    IF target IS NOT NULL THEN  -- fails now for a translation that could never be accepted
        PERFORM compdb_internal.translated('{}', NULL, code, target, 'preferred', who);
    END IF;
    UPDATE compdb_internal.term_proposals SET comment = coalesce(remark, comment)
    WHERE status = 'open' AND proposed_by = who AND (term, language, translation) IS NOT DISTINCT FROM (typed, code, target)
    RETURNING id INTO proposal;
    IF proposal IS NULL THEN
        IF (SELECT count(*) FROM compdb_internal.term_proposals WHERE status = 'open' AND proposed_by = who) >= 1000 THEN
            RAISE invalid_parameter_value USING MESSAGE = 'You have 1,000 open proposals. Wait until a reviewer has answered some.';
        END IF;
        INSERT INTO compdb_internal.term_proposals (term, language, translation, comment, proposed_by)
        VALUES (typed, code, target, remark, who) RETURNING id INTO proposal;
    END IF;
    RETURN proposal;
END $$;

CREATE OR REPLACE FUNCTION compdb_internal.settle_proposal(proposal bigint, outcome text, remark text, who text)
RETURNS void LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    stored compdb_internal.term_proposals;
BEGIN
    SELECT * INTO stored FROM compdb_internal.term_proposals WHERE id = proposal FOR UPDATE;
    IF NOT FOUND THEN
        RAISE no_data_found USING MESSAGE = format('There is no proposal %s. `compdb proposals list` lists them.', proposal);
    ELSIF stored.status <> 'open' THEN
        RAISE SQLSTATE 'CD409' USING MESSAGE = format('%s has %s that proposal already.', stored.settled_by, stored.status);
    END IF;
    UPDATE compdb_internal.term_proposals
    SET status = outcome, answer = remark, settled_by = compdb_internal.person(who), settled_at = now() WHERE id = proposal;
END $$;

COMMENT ON VIEW compdb.proposals IS
    'The terms and translations that translators have proposed. None is in the dictionary until a reviewer accepts it.';
COMMENT ON COLUMN compdb.proposals.id IS 'The number that compdb proposals accept takes.';
COMMENT ON COLUMN compdb.proposals.term IS 'In the corpus''s language.';
COMMENT ON COLUMN compdb.proposals.language IS 'That of the translation; null where only a term is proposed.';
COMMENT ON COLUMN compdb.proposals.translation IS 'As it was proposed.';
COMMENT ON COLUMN compdb.proposals.comment IS 'The translator''s remark.';
COMMENT ON COLUMN compdb.proposals.proposed_by IS 'Who proposed it.';
COMMENT ON COLUMN compdb.proposals.proposed_at IS 'When.';
COMMENT ON COLUMN compdb.proposals.status IS 'open, accepted or declined.';
COMMENT ON COLUMN compdb.proposals.settled_by IS 'The reviewer who accepted or declined it.';
COMMENT ON COLUMN compdb.proposals.settled_at IS 'When.';
COMMENT ON COLUMN compdb.proposals.answer IS 'That reviewer''s remark.';
