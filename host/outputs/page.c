#include "outputs/page.h"

#include <stdlib.h>

#include "disk/files.h"

/* pipelines/report writes these. */
#define REPORT "report/"
#define PAGE REPORT "index.html"
#define LIST_OPENING "data-folders=\""
#define FIRST_PRODUCT "/1.js"
#define FOLDER_LETTERS "abcdefghijklmnopqrstuvwxyz0123456789_-."

bool page_is_in_report(const char *path)
{
    return starts_with(path, REPORT);
}

bool page_report_is_absent(struct commit *commit)
{
    return !path_exists(path_join(commit->arena, places.out, REPORT));
}

bool page_on_disk_is_shared(const struct output *page)
{
    struct text text = {0};
    bool has_list = file_read(page->spot.absolute, &text) == 0 && strstr(text.data, LIST_OPENING);
    text_free(&text);
    return has_list;
}

static int compare_names(const void *left, const void *right)
{
    return natural_compare(((const rm_value *)left)->string, ((const rm_value *)right)->string);
}

static void add_folders(struct commit *commit, struct text *text)
{
    rm_value folders = value_table(commit->arena);
    for (size_t i = 0; i < commit->outputs.count; i++) {
        const struct output *output = commit->outputs.entries[i].record;
        if (!output->is_kept || !page_is_in_report(output->spot.path))
            continue;
        const char *folder = output->spot.path + strlen(REPORT);
        size_t length = strspn(folder, FOLDER_LETTERS);
        if (strcmp(folder + length, FIRST_PRODUCT) == 0)
            value_push(commit->arena, folders, value_string(commit->arena, folder, length));
    }
    if (rm_count(folders) > 0)
        qsort(folders.table->items, rm_count(folders), sizeof(rm_value), compare_names);
    for (size_t i = 0; i < rm_count(folders); i++)
        text_format(text, "%s%s", i > 0 ? " " : "", rm_item(folders, i).string);
}

/* NULL if the text has no list, and so is some other page. */
static struct buffer *with_folders(struct commit *commit, const struct text *page)
{
    bool is_text = page->size > 0 && strlen(page->data) == page->size;
    const char *opening = is_text ? strstr(page->data, LIST_OPENING) : NULL;
    const char *end = opening ? strchr(opening + strlen(LIST_OPENING), '"') : NULL;
    if (!end)
        return NULL;
    struct text text = {0};
    text_append(&text, page->data, (size_t)(opening - page->data) + strlen(LIST_OPENING));
    add_folders(commit, &text);
    text_add(&text, end);
    return buffer_of(buffer_adopt(commit->arena, text.data, text.size, 0, 0));
}

/* A build that leaves the report still has to take itself off the page that others keep. */
static void read_other_builds_page(struct commit *commit, struct output *page, struct text *text)
{
    page->content = NULL;
    output_examine(page);
    if (page->is_kept && page->sight.kind == ENTRY_FILE && !page->is_edited &&
        spot_stays_inside(commit->arena, &page->spot))
        sight_read_text(page->spot.absolute, text);
}

struct output *page_compose(struct commit *commit)
{
    struct output *page = map_find(&commit->outputs, PAGE);
    if (!page)
        return NULL;
    commit_settle(commit);
    struct text text = {0};
    if (!page->is_delivered)
        read_other_builds_page(commit, page, &text);
    else if (buffer_load(page->content))
        text_append(&text, page->content->blob.data, page->content->blob.size);
    struct buffer *composed = with_folders(commit, &text);
    text_free(&text);
    page->is_shared = composed != NULL;
    if (!composed)
        return NULL;
    page->content = composed;
    output_examine(page);
    return page;
}
