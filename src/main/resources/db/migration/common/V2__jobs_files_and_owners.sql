-- For SQLite and PostgreSQL. Times are microseconds since 1970, since SQLite has no type for them.

create table jobs (
    id               varchar(36) primary key,
    owner            varchar(255) not null,
    pipeline         varchar(255) not null,
    status           varchar(16) not null,
    created_at       bigint not null,
    started_at       bigint,
    finished_at      bigint,
    attempts         int default 0 not null,
    -- The one attempt that may still change this row, and the name of its folder in the file store.
    attempt_id       varchar(36),
    heartbeat_at     bigint,
    idempotency_key  varchar(255),
    fingerprint      varchar(64),
    -- Whether some attempt has begun to deliver outputs to stores.
    delivery_begun   boolean default false not null,
    -- JSON of bounded size: the outputs that the plan declares, what made the job, and its counts, warnings and error.
    declared_outputs text not null,
    provenance       text not null,
    report           text not null
);

-- One for each combination of the list's filters. A list of any status is a merge of one for each status.
create index jobs_by_status on jobs (status, created_at, id);
create index jobs_by_owner on jobs (owner, status, created_at, id);
create index jobs_by_pipeline on jobs (pipeline, status, created_at, id);
create index jobs_by_owner_and_pipeline on jobs (owner, pipeline, status, created_at, id);

create index jobs_by_end on jobs (finished_at);
create unique index jobs_by_key on jobs (owner, idempotency_key) where idempotency_key is not null;

-- The labels in `provenance` once more, for the list's filter.
create table job_labels (
    job_id varchar(36) not null references jobs on delete cascade,
    name   varchar(63) not null,
    value  varchar(255) not null,
    primary key (job_id, name)
);

create index job_labels_by_value on job_labels (name, value, job_id);

-- The parts that were sent or referred to.
create table job_inputs (
    job_id    varchar(36) not null references jobs on delete cascade,
    ordinal   int not null,
    part      text not null,
    file_name text not null,
    bytes     bigint not null,
    sha256    varchar(64),
    -- An upload has only `stored`, a file of the folder that has the job's id for a name. A stored file has only
    -- `folder`, and an earlier job's output has both. The job is one of that folder's holders.
    folder    varchar(36),
    stored    varchar(36),
    from_job  varchar(36),
    -- An object in a store.
    store     text,
    store_key text,
    pin       text,
    primary key (job_id, ordinal)
);

-- The inputs in reading order, once for each source that reads them. Those that no source reads come last.
create table job_readings (
    job_id  varchar(36) not null references jobs on delete cascade,
    ordinal int not null,
    input   int not null,
    source  text,
    records bigint,
    primary key (job_id, ordinal)
);

-- The files of a job that succeeded. `stored` is a file of its attempt's folder.
create table job_outputs (
    job_id     varchar(36) not null references jobs on delete cascade,
    ordinal    int not null,
    name       text not null,
    path       text not null,
    media_type text not null,
    records    bigint not null,
    bytes      bigint not null,
    sha256     varchar(64) not null,
    stored     varchar(36) not null,
    control    text, -- As JSON: the first and last control numbers, if the job numbered any.
    primary key (job_id, ordinal)
);

-- Every folder that this installation has in the file store, from before its first byte until after its last.
create table folders (
    name   varchar(36) primary key,
    owner  varchar(255) not null,
    bytes  bigint not null,
    -- WRITING, KEPT or DISCARDED
    state  varchar(16) not null,
    -- When one that is still WRITING counts as abandoned, unless it is a running attempt's.
    due_at bigint not null,
    -- How many jobs and stored files need one that is KEPT.
    holders int default 1 not null
);

create index folders_by_state on folders (state);

-- The files of `PUT /files`. An owner may have several unfinished uploads of one digest, but only one whole file.
create table stored_files (
    -- An empty folder that stands for the file, and whose pieces go when it does.
    folder   varchar(36) primary key,
    owner    varchar(255) not null,
    sha256   varchar(64) not null,
    -- Null while no request has said it.
    bytes    bigint,
    received bigint not null,
    whole    boolean not null,
    used_at  bigint not null
);

create index stored_files_by_digest on stored_files (owner, sha256);
create index stored_files_by_use on stored_files (used_at);

-- Each piece is the one file of a folder of its own.
create table file_pieces (
    folder varchar(36) primary key references folders on delete cascade,
    file   varchar(36) not null,
    start  bigint not null,
    bytes  bigint not null
);

create index file_pieces_by_file on file_pieces (file, start);

create table owners (
    owner         varchar(255) primary key,
    -- The sum of their folders' bytes.
    stored_bytes  bigint default 0 not null,
    last_start_at bigint default 0 not null
);

-- One row: the id that the file store holds too, and whether it has been put there.
create table installation (
    id        varchar(36),
    is_stored boolean not null
);

insert into installation (is_stored) values (false);
